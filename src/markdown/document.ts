import type { Entry, EntryLink } from "./entries/entry.ts";
import type { Finding, Position, Span } from "./finding.ts";
import type { Prohibition } from "./prohibitions/prohibition.ts";
import type { CommandLine, Reference } from "./references/reference.ts";

/** What a file is, by its place and name. It decides which facts are read from it. */
export type Role = "instructions" | "lessons" | "footguns" | "decisions" | "spec" | "doc";

export interface Heading extends Span {
  depth: number;
  text: string;
  /** Its anchor, as GitHub makes it. */
  slug: string;
}

/** An HTML comment. `text` is what stands between its delimiters, trimmed. */
export interface Comment extends Span {
  text: string;
}

export interface Frontmatter {
  data: Record<string, unknown>;
  /** Where each key and list item stands, by its path joined with "/". */
  positions: Record<string, Position>;
}

export interface Example extends Position {
  expect: "blocked" | "allowed";
  language: string;
  /** What follows `blocked` or `allowed` on the fence, such as a file name. */
  meta: string;
  code: string;
}

/** A spec as written. `rules/` validates it against its kind's schema. */
export interface Spec {
  id: string;
  file: string;
  frontmatter: Frontmatter;
  title: string;
  advice: string;
  examples: Example[];
}

/** Where a new route goes in an instruction file, and how the routes beside it are written. */
export interface RouteSlot {
  offset: number;
  /** Written once before the routes, where the file has no section for them. */
  opening?: string;
  /** One route, with `{path}`, `{url}`, `{purpose}` and `{number}` to fill in. */
  template: string;
  /** The number of the last item, in an ordered list. */
  number?: number;
}

/** What a plan or a handoff says about the state of the work. */
export interface WorkNotes {
  title?: string;
  status?: string;
  objective?: string;
  blockers: string[];
  next: string[];
  open: string[];
  ticked: string[];
}

/** Everything that is read from one file. Plain JSON, since it is cached. */
export interface Facts {
  frontmatter?: Frontmatter;
  size: { lines: number; bytes: number };
  headings: Heading[];
  /** What a link's `#fragment` can name: heading slugs, `{#id}` suffixes, and `id` or `name` attributes. */
  anchors: string[];
  comments: Comment[];
  /** The block that `build` owns, markers included. */
  generated?: Span;
  references: Reference[];
  /** The names that its references end in, for `mayName`. */
  names: string;
  commands: CommandLine[];
  prohibitions: Prohibition[];
  /** Its prose may hold prohibitions, but was not read for them. */
  isProseUnread?: true;
  entries: Entry[];
  spec?: Spec;
  /** In a plan or a handoff. */
  work?: WorkNotes;
  /** In an instruction file at the root. */
  routeSlot?: RouteSlot;
  /** In an instruction file: the decisions that its prose names by number. */
  citations?: EntryLink[];
  problems: Finding[];
}

export interface Doc extends Facts {
  path: string;
  role: Role;
}
