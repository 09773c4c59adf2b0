import { type MayName, mayName } from "../../markdown/references/names.ts";
import { extensionOf, isGlob } from "../../markdown/references/notation.ts";
import { fileNameOf, stemOf, withoutExtension } from "../../util/paths.ts";

/** What a change to these paths may have hit. */
export function affectedBy(paths: string[]): MayName {
  // A name with no extension may be a link to a folder, and so stand anywhere in a path.
  return { doc: paths.every(extensionOf) ? mayName(paths).doc : () => true, reference: mayLeadTo(paths) };
}

/** Tells, from names alone, whether a reference could lead to one of these paths or through it. */
function mayLeadTo(paths: string[]): MayName["reference"] {
  if (!paths.length) return () => false;
  const files = new Set(paths.map((path) => stemOf(path)));
  const segments = new Set(paths.flatMap((path) => path.split("/")));
  const mayMatch = (glob: string) =>
    glob.split("/").every((part) => isGlob(part) || part.startsWith(".") || !part || segments.has(part));
  return ({ target }) => {
    if (isGlob(target)) return mayMatch(target);
    // A link to a folder above may name a heading of its README.
    if (/^[./]+$/.test(target)) return files.has("README");
    const name = fileNameOf(target);
    // A removed symlink takes with it every path that passed through it.
    return (
      segments.has(name) ||
      segments.has(withoutExtension(name)) ||
      target.split("/").some((part) => files.has(withoutExtension(part)))
    );
  };
}
