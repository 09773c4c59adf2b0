import { posix } from "node:path";
import { foldersUpFrom, parentOf } from "../../../util/paths.ts";
import { type AstRule, type Range, rangeOf, type SgNode, type Source } from "../source.ts";

export interface Import extends Range {
  /** The module, as written. */
  written: string;
  /** The package names that it stands for, with `/` between their parts. None for a relative import. */
  names: string[];
  /** The repository paths that it may lead to, without an extension. Finding them can read other files. */
  paths(): string[];
  /** Only types are imported, so nothing is loaded at run time. */
  typeOnly?: boolean;
  /** A full name in the code, with no statement. It may be something else, so only an item that names it counts. */
  inline?: boolean;
}

/** For each local name, the dotted name that it stands for. A wildcard import is under `*` and its module. */
export type Aliases = Map<string, string>;

export interface ImportSyntax {
  /** What stands between the parts of a module's name, where that is not `/`. */
  separator?: string;
  /** The tree is parsed only if it is asked for. */
  imports(source: Source, root: () => SgNode): Import[];
  /** All words that the path of one of a source's imports can have without spelling them. Nothing if they are unknown. */
  unwritten?(source: Source): string | undefined;
  aliases?(root: SgNode): Aliases;
  /** Rules for ast-grep's own program. `naming` matches a denied module's name between two regexes. */
  rules?(naming: (before?: string, after?: string) => AstRule, deny: string[]): AstRule[];
}

/** An import of a module whose name has this separator between its parts. */
export function namedImport(
  node: SgNode,
  written: string,
  separator: string,
  paths: Import["paths"] = () => [],
): Import {
  return { ...rangeOf(node), written, names: [written.replaceAll(separator, "/")], paths };
}

/** An import of a file, by a path from the importing file or from the root. */
export function fileImport(place: Range, from: string, file: string): Import {
  return { ...place, written: file, names: [], paths: () => [posix.join(posix.dirname(from), file), file] };
}

/** The folders that hold a file, nearest first. The root is `.`. */
export const foldersAbove = (path: string): string[] => foldersUpFrom(parentOf(path)).map((folder) => folder || ".");

/** The nearest file of one of these names, in the source's folder or above it. */
export function nearestFile(source: Source, names: string[]): { path: string; text: string } | undefined {
  for (const path of foldersAbove(source.path).flatMap((folder) => names.map((name) => `${folder}/${name}`))) {
    const text = source.read(path.replace(/^\.\//, ""));
    if (text !== undefined) return { path, text };
  }
  return undefined;
}
