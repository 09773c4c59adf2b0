export type Level = "deny" | "ask" | "warn";

interface RuleHead {
  id: string;
  level: Level;
  title: string;
  advice: string;
  /** Where the rule is written: a path from the root, or `pack/id`. */
  spec: string;
  /** The entries that it graduated from, as `file#slug`. */
  from?: string[];
}

/** One line of the compiled policy. */
export type PolicyRule = RuleHead &
  (
    | { kind: "command"; deny: (string | Record<string, unknown>)[]; except?: string[] }
    | { kind: "path"; write?: string[]; read?: string[]; except?: string[] }
    | { kind: "remind"; files?: string[]; commands?: string[] }
    // The guard cannot judge these; the line tells it when to start the CLI.
    | { kind: "delegated"; when: "after-edit" | "stop"; files?: string[]; attempts?: number }
  );
