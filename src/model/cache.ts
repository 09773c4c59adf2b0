import fs from "node:fs";
import path from "node:path";
import { crc32 } from "node:zlib";
import type { Repo } from "../repo/repo.ts";
import { attempt } from "../util/attempt.ts";
import { mask } from "../util/mask.ts";

/** Enough for the work tree, the index and the base commit of one file. */
const VERSIONS_KEPT = 3;
const MAX_BYTES = 64 * 2 ** 20;
const TOLERATED_WASTE = 2 ** 18;
const CHECKSUM_WIDTH = 8;
const NEWLINE = 10;
const TAB = 9;

const checksum = (data: string | Buffer) => crc32(data).toString(16).padStart(CHECKSUM_WIDTH, "0");
const keyOf = (file: string, contentId: string) =>
  `${BUILD_MODEL_HASH.slice(0, 12)}${contentId} ${JSON.stringify(file)}`;
const sizeOf = (lines: Buffer[]) => lines.reduce((sum, line) => sum + line.length + 1, 0);

/**
 * A log with one line for each version of a file: checksum, key, tab, JSON. A run only appends, in one write, so
 * two runs can share it. A torn or damaged line fails its checksum and counts as a miss.
 */
export class FactCache<Value> {
  readonly #log: string;
  readonly #lines = new Map<string, Buffer>();
  /** The index and a commit mostly hold the same docs, which are then decoded once. */
  readonly #decoded = new Map<string, Value>();
  #unsaved: string[] = [];
  #size: number;

  constructor(log: string) {
    this.#log = log;
    const bytes = attempt(() => fs.readFileSync(log)) ?? Buffer.alloc(0);
    this.#size = bytes.length;
    for (let start = 0, end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
      this.#remember(bytes.subarray(start, end));
      start = end + 1;
    }
  }

  get(file: string, contentId: string): Value | undefined {
    const key = keyOf(file, contentId);
    const line = this.#decoded.has(key) ? undefined : this.#lines.get(key);
    if (line && line.toString("latin1", 0, CHECKSUM_WIDTH) === checksum(line.subarray(CHECKSUM_WIDTH))) {
      this.#decoded.set(key, JSON.parse(line.toString("utf8", line.indexOf(TAB) + 1)));
    }
    return this.#decoded.get(key);
  }

  set(file: string, contentId: string, value: Value, { isMasked = false } = {}): void {
    const encoded = JSON.stringify(value);
    // The cache would keep a credential after its file has lost it, so such a file is parsed each time.
    if (!isMasked && mask(encoded) !== encoded) return;
    const record = `${keyOf(file, contentId)}\t${encoded}`;
    const line = checksum(record) + record;
    this.#decoded.delete(keyOf(file, contentId));
    this.#remember(Buffer.from(line));
    this.#unsaved.push(line);
  }

  save(): void {
    if (!this.#unsaved.length) return;
    // The first newline ends whatever a killed run left.
    const added = Buffer.from(`\n${this.#unsaved.join("\n")}\n`);
    this.#unsaved = [];
    this.#size += added.length;
    const kept = this.#worthKeeping();
    attempt(() => {
      fs.mkdirSync(path.dirname(this.#log), { recursive: true });
      if (this.#size <= 1.5 * sizeOf(kept) + TOLERATED_WASTE) return fs.appendFileSync(this.#log, added);
      // Not atomic, and need not be: a reader that sees half of it only misses.
      fs.writeFileSync(this.#log, Buffer.concat(kept.flatMap((line) => [line, Buffer.of(NEWLINE)])));
      this.#size = sizeOf(kept);
    });
  }

  #remember(line: Buffer): void {
    const tab = line.indexOf(TAB);
    if (tab < 0) return;
    const key = line.toString("utf8", CHECKSUM_WIDTH, tab);
    this.#lines.delete(key);
    this.#lines.set(key, line);
  }

  /** The newest versions of each file, oldest first, within the size limit. */
  #worthKeeping(): Buffer[] {
    const versions = new Map<string, number>();
    const kept: Buffer[] = [];
    let size = 0;
    for (const [key, line] of [...this.#lines].reverse()) {
      const file = key.slice(key.indexOf(" "));
      const newer = versions.get(file) ?? 0;
      versions.set(file, newer + 1);
      if (newer >= VERSIONS_KEPT || size + line.length > MAX_BYTES) continue;
      kept.push(line);
      size += line.length;
    }
    return kept.reverse();
  }
}

/** The cache of this name in a repository's local state. Without git there is none. */
export function openCache<Value>({ stateDir }: Repo, name: string): FactCache<Value> | undefined {
  return stateDir ? new FactCache(path.join(stateDir, "facts", name)) : undefined;
}
