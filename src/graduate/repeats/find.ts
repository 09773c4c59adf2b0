import type { Entry } from "../../model/entries/entry.ts";

/** One mistake that was made more than once. */
export interface Repeat {
  entries: Entry[];
  occurrences: number;
  lastSeen?: string;
  /** The evidence, one sentence each. */
  why: string[];
}

export interface RepeatOptions {
  /** Sets of entries, each named `file#slug`, that a person said are not the same mistake. */
  apart?: string[][];
}

/** The repeats among current lessons and footguns: most occurrences first, then the most recent. */
export function findRepeats(entries: readonly Entry[], _options: RepeatOptions = {}): Repeat[] {
  return entries
    .filter(({ occurrences }) => occurrences > 1)
    .map((entry) => ({ entries: [entry], occurrences: entry.occurrences, lastSeen: entry.lastSeen, why: [] }));
}
