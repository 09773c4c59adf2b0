import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { remembered } from "../../../util/collections.ts";
import type { Source } from "../source.ts";
import { nearestFile } from "./import.ts";

type Mapping = [alias: string, target: string];

const MAX_EXTENDS = 8;
const MAX_CONFIGS_KEPT = 1000;
const known = new WeakMap<Source, Mapping[]>();
const settings = new Map<string, ReturnType<typeof parse>>();

/** Thousands of sources share one config. */
function settingsIn(text: string): ReturnType<typeof parse> {
  if (settings.size > MAX_CONFIGS_KEPT) settings.clear();
  return remembered(settings, text, () => parse(text));
}

function mappings(aliases: unknown, folder: string): Mapping[] {
  return Object.entries(aliases ?? {}).flatMap(([alias, targets]) =>
    [targets]
      .flat()
      .filter((target) => typeof target === "string")
      .map((target): Mapping => [alias, posix.join(folder, target)]),
  );
}

function compilerMappings(source: Source, path: string, depth = 0): Mapping[] {
  const config = depth < MAX_EXTENDS ? settingsIn(source.read(posix.normalize(path)) ?? "") : undefined;
  const { baseUrl, paths } = config?.compilerOptions ?? {};
  const folder = posix.dirname(path);
  const base = typeof baseUrl === "string" ? posix.join(folder, baseUrl) : undefined;
  const inherited = [config?.extends]
    .flat()
    .filter((parent) => typeof parent === "string" && parent.startsWith("."))
    .flatMap((parent) =>
      compilerMappings(source, posix.join(folder, parent.replace(/(\.json)?$/, ".json")), depth + 1),
    );
  return [...mappings(paths, base ?? folder), ...(base ? mappings({ "*": "*" }, base) : []), ...inherited];
}

function mappingsFor(source: Source): Mapping[] {
  if (known.has(source)) return known.get(source) as Mapping[];
  const config = nearestFile(source, ["tsconfig.json", "jsconfig.json"]);
  const manifest = nearestFile(source, ["package.json"]);
  const all = [
    ...(config ? compilerMappings(source, config.path) : []),
    ...(manifest ? mappings(settingsIn(manifest.text)?.imports, posix.dirname(manifest.path)) : []),
  ];
  known.set(source, all);
  return all;
}

/** The words that `aliasedPaths` can add to a specifier. Nothing if a target such as `use*` makes new ones. */
export function aliasedWords(source: Source): string | undefined {
  const targets = mappingsFor(source)
    .map(([, target]) => target)
    .join(" ");
  return /\w\*|\*\w/.test(targets) ? undefined : `${targets} src`;
}

/** Where tsconfig.json's `paths` and `baseUrl`, or package.json's `imports`, send a specifier. */
export function aliasedPaths(source: Source, specifier: string): string[] {
  const paths = mappingsFor(source).flatMap(([alias, target]) => {
    const [head = "", tail] = alias.split("*");
    if (tail === undefined) return alias === specifier ? [target] : [];
    if (!specifier.startsWith(head) || !specifier.endsWith(tail)) return [];
    return [target.replace("*", () => specifier.slice(head.length, specifier.length - tail.length))];
  });
  // Bundlers define these two in configs that only they can read, and nearly always as the root or `src`.
  const conventional = /^[@~]\/(.+)/.exec(specifier)?.[1];
  return paths.length || !conventional ? paths : [conventional, `src/${conventional}`];
}
