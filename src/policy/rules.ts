import type { Access, Grant } from "../shell/effects.ts";

export type Level = "deny" | "ask" | "warn";

export interface RuleHead {
  id: string;
  level: Level;
  title: string;
  advice: string;
  /** Where the rule is written: a path from the root, or `pack/id`. */
  spec: string;
  /** The entries or statements that it graduated from, as `file#slug`. */
  from?: string[];
  /** The shared pack that it comes from. */
  pack?: string;
  /** Whom to ask about it. */
  owner?: string;
  /** The one folder that it binds, and the name that a workspace knows that folder by. */
  folder?: string;
  packageName?: string;
}

export type Zone = "repo" | "home" | "temp";

/** An item of `deny` that is about a command only under conditions. Every one that it gives must hold. */
export interface RunItem {
  run: string[];
  /** Flags and variables, of which the command lacks at least one. */
  without?: string[];
  /** The folder that it works in: zones, or globs. */
  in?: string[];
  notIn?: string[];
  /** The branch that it pushes to, or else is on: names, globs, or `default`. */
  branch?: string[];
  /** It counts in a container or on another machine too. */
  remote?: boolean;
}

/** What an item may ask of a path. */
export interface PathConditions {
  recursive?: boolean;
  outside?: Zone[];
  covers?: Zone[];
  paths?: string[];
  except?: string[];
  /** HEAD has the file. */
  committed?: boolean;
  /** What the file holds now would be lost: git cannot bring it back, and the effect does not keep it. */
  unsaved?: boolean;
}

export type ShowItem = { effect: "show"; variables?: string[]; commands?: string[] } & PathConditions;

/** An item of `deny` that says what a pattern cannot. Every condition that it gives must hold. */
export type EffectItem =
  | ({ effect: Access } & PathConditions)
  | ({ effect: "discard"; commands?: string[]; notIn?: string[] } & PathConditions)
  | ShowItem
  | { effect: "query"; statements: string[]; except?: string[] }
  | { effect: "run-download" }
  | { effect: "mode"; grants?: Grant[] };

export type DenyItem = string | RunItem | EffectItem | { tool: string[] };

/** What a `file` rule asks of new files. Its schema describes the keys, as do those of the next two. */
export interface FileForm {
  files: string[];
  except?: string[];
  name?: string;
  within?: string[];
}

/** What a `commit` rule asks of messages. */
export interface MessageForm {
  conventional?: boolean;
  types?: string[];
  pattern?: string;
  maxSubject?: number;
  body?: boolean;
  forbid?: string[];
  trailers?: string[];
  forbidTrailers?: string[];
  for?: string[];
}

/** What a `branch` rule asks of branches. */
export interface BranchForm {
  protect?: string[];
  names?: string[];
}

export interface PolicyHit {
  rule: RuleHead;
  /** The part of the call that the rule matched. */
  source: string;
  /** What is wrong with it, where the rule asks for several things. */
  fault?: string;
}

/** When the guard starts the CLI. */
export type Occasion = "after-edit" | "stop" | "commit" | "push";

/** One line of the compiled policy. */
export type PolicyRule = RuleHead &
  // With `approved`, the commands install packages, and only one that names a new package matches.
  (
    | { kind: "command"; deny: DenyItem[]; except?: string[]; approved?: string[]; wrappers?: string[] }
    | { kind: "path"; write?: string[]; read?: string[]; except?: string[] }
    | ({ kind: "file" } & FileForm)
    | ({ kind: "commit" } & MessageForm)
    | ({ kind: "branch" } & BranchForm)
    | { kind: "remind"; files?: string[]; commands?: string[]; occurrences?: number }
    // The guard cannot judge these; the line tells it when to start the CLI.
    | { kind: "delegated"; when: Occasion; files?: string[]; attempts?: number }
    // A pack's or a package's rule with no other line, listed so that the guard notices a change to it.
    | { kind: "reserved" }
  );
