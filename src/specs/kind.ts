import type { Example, Frontmatter } from "../markdown/document.ts";
import type { Finding } from "../markdown/finding.ts";
import type { Level, PolicyRule } from "../policy/rules.ts";
import type { Change } from "../repo/change.ts";
import type { RepoView } from "../repo/view.ts";
import type { SchemaProblem, Validator } from "../util/schema.ts";
import type { FoundHits } from "./syntax/found-hits.ts";

/** A valid spec. */
export interface Rule<Options = unknown> {
  id: string;
  kind: string;
  /** Its path from the root, or `pack/id` for a shipped pack's rule. A shared pack's lies in the committed copy. */
  file: string;
  pack?: string;
  packVersion?: string;
  /** The one folder that it binds, and the name that a workspace knows that folder by. */
  folder?: string;
  packageName?: string;
  owner?: string;
  /** YYYY-MM-DD. After it, `lint` asks for a review. */
  expires?: string;
  level: Level;
  title: string;
  advice: string;
  from: string[];
  /** How often its entries had happened when it was written. More than that is a recurrence. */
  occurrences?: number;
  examples: Example[];
  /** The frontmatter keys that belong to its kind. Their globs start at the root. */
  options: Options;
  /** With `folder`: those keys as the spec has them. */
  written?: Options;
  positions: Frontmatter["positions"];
}

/** A change as rules judge it. */
export interface JudgedChange extends Change {
  /** `check --all`: every file counts as added, and rules about the change itself do not apply. */
  everything?: boolean;
  /** With `everything`: a proof asks how today's files would fare if they were new. */
  survey?: boolean;
  /** The messages of the change's commits, the one being written included. */
  messages: string[];
  /** The commit that has each of those messages. The one being written has none. */
  commits?: (string | undefined)[];
  /** Also wanted are the violations that a comment excuses, each with its `excuse`. */
  withExcused?: boolean;
  /** `check --base`: the commits exist already, so the branch that is checked out says nothing about them. */
  committed?: boolean;
  /** Adds a line to the report that is no finding. */
  note?(text: string): void;
  /** The commit that `after` shows, where it is one. */
  head?: string;
  /** Shared by the changes of a replay, so that no version of a file is searched twice. */
  found?: FoundHits;
}

/** `check` adds the rule's id, severity and advice. */
export interface Violation extends Omit<Finding, "rule" | "severity"> {
  /** Values that no report may show. */
  secrets?: string[];
  /** Is reported as a warning whatever the rule's level, as when a file could not be judged. */
  onlyWarns?: boolean;
  /** The comment that excuses it: its offset, its reason, and whether the change brings it or changes what it covers. */
  excuse?: { start: number; reason: string; isNew: boolean };
}

export interface Judged<Options = unknown> {
  rule: Rule<Options>;
  violation: Violation;
}

export interface Reach {
  read: string[];
  /** A violation in one of these goes unseen. `reason` completes "It cannot be read: …". */
  unreadable: { path: string; reason: string }[];
}

export interface RuleKind<Options = unknown> {
  /** The value of `rule:`. */
  name: string;
  /** For the keys that belong to this kind. The schema's descriptions teach them in the drafting brief. */
  validate: Validator;
  /** The keys and example blocks of a working spec, for `new spec` and the drafting brief. */
  skeleton: { frontmatter: string; examples?: string };
  /** Its keys that hold globs from the root. `lint` follows them through renames. */
  globKeys?: string[];
  /** The same for keys that hold paths among other things: the paths, by key. */
  pathsWithin?(options: Options): Record<string, string[]>;
  /** The one of `globKeys` that says which existing files the rule is about. If it matches none, the rule is dead. */
  scopeKey?: string;
  /** It is about the repository as a whole, so no package can have a rule of this kind. */
  rootOnly?: boolean;
  /** For a rule that binds one folder: what its keys need besides having their `globKeys` start there. */
  inFolder?(options: Options, place: { folder: string; root: string; written: Options }): Options;
  /** Faults that a schema cannot express, such as a pattern that could never match. */
  problems?(options: Options): SchemaProblem[];
  /** Its lines in the guard's policy. */
  compile?(rule: Rule<Options>): PolicyRule[];
  /** Takes all rules of the kind at once, so that each file is parsed once. */
  judge?(rules: Rule<Options>[], change: JudgedChange): Promise<Judged<Options>[]>;
  /** Which of the files in its scope it reads, and which it cannot: of all files, or of these. */
  reach?(rule: Rule<Options>, view: RepoView, paths?: readonly string[]): Reach;
  /** Runs an example block through the code that enforces the rule: a verdict for each case in it. */
  tryExample?(rule: Rule<Options>, example: Example): Promise<{ text: string; line: number; blocked: boolean }[]>;
}

/** The part of a policy line that every kind shares. */
export function policyHead(rule: Rule): Omit<PolicyRule, "kind"> {
  const { id, level, title, advice, file, from, owner, folder, packageName } = rule;
  // A shipped pack's name is the start of `spec`.
  const pack = file.endsWith(".md") ? rule.pack : undefined;
  const optional = Object.entries({ from: from.length > 0 && from, pack, owner, folder, packageName });
  return { id, level, title, advice, spec: file, ...Object.fromEntries(optional.filter(([, value]) => value)) };
}

/** The line that makes the guard start the CLI for a rule. */
export function delegated(rule: Rule, when: "after-edit" | "stop" = "stop"): PolicyRule {
  return { ...policyHead(rule), kind: "delegated", when };
}
