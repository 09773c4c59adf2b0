import { isGlob, nameOf } from "../../model/references/notation.ts";
import type { Reference } from "../../model/references/reference.ts";
import { stemOf } from "./file-index.ts";

/** Tells, from names alone, whether a reference could lead to one of these paths or through it. */
export function mayLeadTo(paths: string[]): (reference: Reference) => boolean {
  if (!paths.length) return () => false;
  const files = new Set(paths.map((path) => stemOf(nameOf(path))));
  const segments = new Set(paths.flatMap((path) => path.split("/")));
  const mayMatch = (glob: string) =>
    glob.split("/").every((part) => isGlob(part) || part.startsWith(".") || !part || segments.has(part));
  return ({ target }) => {
    if (isGlob(target)) return mayMatch(target);
    const name = nameOf(target);
    // A removed symlink takes with it every path that passed through it.
    return (
      segments.has(name) || segments.has(stemOf(name)) || target.split("/").some((part) => files.has(stemOf(part)))
    );
  };
}
