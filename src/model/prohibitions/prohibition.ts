import type { Position } from "../finding.ts";

/** A statement that tells the reader not to do something, or always to. `graduate` decides what it compiles to. */
export interface Prohibition extends Position {
  file: string;
  /** Made of its first words; with `file`, its name in a spec's `from` when it is part of no entry. */
  slug: string;
  /** The statement, with inline code in backticks. */
  text: string;
}
