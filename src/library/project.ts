import type { Finding } from "../model/finding.ts";

export interface InProject {
  /** Any folder of the project. The default is the current one. */
  cwd?: string;
}

export interface ChangedPath {
  /** From the project's root. */
  path: string;
  action: "create" | "update" | "delete";
}

/** What an operation that writes has done, or would do. */
export interface Outcome {
  /** An error among them has stopped the build. */
  findings: Finding[];
  files: ChangedPath[];
  notes: string[];
}

export const changedPaths = (writes: readonly ChangedPath[]): ChangedPath[] =>
  writes.map(({ path, action }) => ({ path, action }));
