import { pathMatcher } from "../../../policy/globs.ts";
import { syntaxOf } from "../languages/languages.ts";
import type { Source } from "../source.ts";
import { importTreeOf } from "../tree.ts";
import type { Import, ImportSyntax } from "./import.ts";
import { moduleGlobs, reachesPaths } from "./modules.ts";

/** A project may have a rule for each of its layers, and they all read the same imports. */
const known = new WeakMap<Source, Import[]>();

function matcher(items: string[], { separator }: ImportSyntax): (found: Import) => boolean {
  const anyOf = (list: string[]) => pathMatcher(list.flatMap((item) => moduleGlobs(item, separator)));
  const pathItems = items.filter((item) => reachesPaths(item, separator));
  const [isName, isPath] = [anyOf(items), anyOf(pathItems)];
  return (found) => found.names.some(isName) || (pathItems.length > 0 && found.paths().some(isPath));
}

/** A package's name must stand in the file. A part of a path can hide behind `..` or an alias. */
function mayImport(item: string, source: Source, { unwritten }: ImportSyntax): boolean {
  if (/[{[]/.test(item)) return true;
  const isPath = item.includes("/");
  const [name = ""] = isPath ? moduleGlobs(item.normalize("NFC")) : [item.replace(/^node:/, "")];
  const missing = (name.match(/[a-z\d]+/gi) ?? []).filter((word) => !source.text.includes(word));
  if (!missing.length) return true;
  const elsewhere = isPath ? unwritten?.(source) : `crate/${source.path}`;
  return elsewhere === undefined || missing.every((word) => elsewhere.includes(word));
}

/** A source's imports of these modules, but for the exempt ones. */
export function importsOf(modules: string[], source: Source, exempt: string[] = []): Import[] {
  const syntax = syntaxOf(source)?.imports;
  const items = syntax ? modules.filter((item) => mayImport(item, source, syntax)) : [];
  if (!syntax || !items.length) return [];
  const isListed = matcher(items, syntax);
  const isNamed = matcher(
    items.filter((item) => !/^\*+$/.test(item)),
    syntax,
  );
  const isExempt = matcher(exempt, syntax);
  if (!known.has(source))
    known.set(
      source,
      syntax.imports(source, () => importTreeOf(source)),
    );
  return (known.get(source) as Import[]).filter(
    (found) => (found.inline ? isNamed : isListed)(found) && !isExempt(found),
  );
}
