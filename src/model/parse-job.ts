import { isUtf8 } from "node:buffer";
import type { Facts, Role } from "../markdown/document.ts";
import { readFacts } from "../markdown/facts.ts";
import { errorAt } from "../markdown/finding.ts";
import { refusal } from "../markdown/limits.ts";
import type { ProseReader } from "../markdown/prohibitions/read.ts";
import { HarnessError } from "../repo/errors.ts";
import { decode } from "../repo/view.ts";
import { mask, maskAll } from "../util/mask.ts";

export interface Job {
  path: string;
  role: Role;
  bytes: Uint8Array | Error | undefined;
}

export interface Reading {
  /** Leave the prohibitions unread. Of the built-in lint rules, none needs them for every doc. */
  withoutProse?: boolean;
}

/** Jobs that several threads share. The counter says how many have been taken. */
export interface Batch {
  jobs: Job[];
  counter: Int32Array;
  reading: Reading;
}

function unreadable(path: string, message: string): Facts {
  return {
    size: { lines: 0, bytes: 0 },
    headings: [],
    anchors: [],
    comments: [],
    references: [],
    names: "",
    commands: [],
    prohibitions: [],
    entries: [],
    problems: [errorAt("unreadable-doc", path, undefined, message)],
  };
}

/** Facts are cached, and their words go into names, so a credential is taken out first. A spec needs its exact text. */
function factsWithoutCredentials(path: string, role: Role, text: string, readProse?: ProseReader): Facts {
  const masked = role === "spec" ? text : mask(text);
  if (masked === text) return readFacts(path, role, text, readProse);
  // Markdown would read the mask's stars as emphasis.
  return maskAll(
    readFacts(
      path,
      role,
      masked.replace(/\*/g, (star, at) => (text[at] === star ? star : "x")),
      readProse,
    ),
  );
}

/** A file's facts, or the reason that it has none. Never throws, so that one bad doc hides no other. */
export function parseJob({ path, role, bytes }: Job, readProse?: ProseReader): Facts {
  if (!(bytes instanceof Uint8Array)) {
    const cause = (bytes as NodeJS.ErrnoException | undefined)?.code ?? "it is absent or no regular file";
    return unreadable(path, `This file cannot be read (${cause}). Check that it exists and that you may read it.`);
  }
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const reason = refusal(buffer);
  if (reason) return unreadable(path, reason);
  try {
    const facts = factsWithoutCredentials(path, role, decode(buffer), readProse);
    // Prose survives a stray byte, but a glob or a command with one would silently match nothing.
    return facts.spec && !isUtf8(buffer) ? unreadable(path, "This spec is not UTF-8. Save it as UTF-8.") : facts;
  } catch (error) {
    if (error instanceof HarnessError) return unreadable(path, error.message);
    const advice = error instanceof RangeError ? "Simplify its nesting" : "This is a bug in harness-spec";
    return unreadable(path, `This file cannot be parsed (${(error as Error).message}). ${advice}.`);
  }
}

/** The grammar takes time to load, so that waits until it is wanted. */
export async function proseReader({ withoutProse }: Reading): Promise<ProseReader | undefined> {
  return withoutProse ? undefined : (await import("../markdown/prohibitions/read.ts")).readProhibitions;
}

/** The jobs that no other thread has taken. */
export function* claimed({ jobs, counter }: Batch): Generator<[number, Job]> {
  for (let at = Atomics.add(counter, 0, 1); at < jobs.length; at = Atomics.add(counter, 0, 1))
    yield [at, jobs[at] as Job];
}
