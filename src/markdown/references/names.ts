import { fileNameOf } from "../../util/paths.ts";
import type { Doc } from "../document.ts";
import type { Reference } from "./reference.ts";

// A doc's references are costly to decode and resolve. The names that they end in show when that is needless.

const ANY = "*";

/** A path's last segment, up to its first dot. A glob, a dot folder or a name with several spellings may be any. */
const keyOf = (path: string): string => /^([\w-]+)(?:\.[\w.-]+)?$/.exec(fileNameOf(path))?.[1]?.toLowerCase() ?? ANY;

export function namesIn(references: Reference[]): string {
  const paths = references.filter(({ form, target }) => form !== "task" && target);
  return `/${[...new Set(paths.map(({ target }) => keyOf(target)))].join("/")}/`;
}

/** Cheap tests of whether a doc, and then each of its references, could name some paths. */
export interface MayName {
  doc(doc: Doc): boolean;
  reference(reference: Reference): boolean;
}

/** For these paths, and the folders that hold one. */
export function mayName(paths: Iterable<string>): MayName {
  const segments = new Set<string>();
  for (const path of paths) for (const segment of path.split("/")) segments.add(segment);
  const keys = new Set(segments.size ? [ANY, ...Array.from(segments, keyOf)] : []);
  return {
    doc: ({ names }) => names.split("/").some((key) => keys.has(key)),
    reference: ({ target }) => keys.has(keyOf(target)),
  };
}
