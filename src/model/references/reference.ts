import type { Span } from "../document.ts";

/** A mention of a path or a task. Whether it claims that its target exists is for `lint` to decide. */
export interface Reference extends Span {
  form: "link" | "import" | "code" | "prose" | "tree" | "shell" | "task";
  /** As written. */
  text: string;
  /** The path, glob or task that it names, decoded and without anchor or line. */
  target: string;
}
