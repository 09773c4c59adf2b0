import type { Node } from "jsonc-parser";
import { startsGuard } from "../../runners/hooks.ts";
import type { Setting } from "../../runners/runner.ts";
import { SettingsDocument } from "./document.ts";
import { childrenOf, keyOf, nodeAt, sameValue } from "./json-text.ts";
import type { LedgerLine } from "./ledger.ts";

export interface Merged {
  text: string | null;
  ledger: LedgerLine[];
}

const identity = ({ path, item, value, base }: LedgerLine) => JSON.stringify({ path, item, value, base });

/** The handlers of an entry in a list of hooks: those of its group, or the entry itself. */
function handlersOf(entry: Node): Node[] {
  const group = nodeAt(entry, ["hooks"]);
  return group ? childrenOf(group) : [entry];
}

function isGuard(handler: Node): boolean {
  return startsGuard(String(nodeAt(handler, ["command"])?.value));
}

const isOurs = (entry: Node) => handlersOf(entry).length > 0 && handlersOf(entry).every(isGuard);

/** An entry stays where it is, and a new one goes last, because Codex trusts a hook by its position. */
function addHook(document: SettingsDocument, path: string[], hook: unknown): void {
  const ours = document.list(path).filter(isOurs);
  if (!ours[0]) document.push(path, hook);
  else if (!ours.some((entry) => sameValue(entry, hook))) document.replace(ours[0], hook);
}

/** A handler that starts the guard and is no part of a wanted entry. */
function strayHook(document: SettingsDocument, wanted: Setting[]): Node | undefined {
  const kept = wanted.flatMap((setting) =>
    "hook" in setting ? (document.list(setting.path).find((entry) => sameValue(entry, setting.hook)) ?? []) : [],
  );
  const valuesOf = (node: Node | undefined) => childrenOf(node).flatMap((property) => property.children?.[1] ?? []);
  const lists = valuesOf(document.at([]))
    .filter(({ type }) => type === "object")
    .flatMap(valuesOf);
  const entries = lists.filter(({ type }) => type === "array").flatMap(childrenOf);
  const others = entries.filter((entry) => !kept.includes(entry));
  return others.findLast(isOurs) ?? others.flatMap(handlersOf).findLast(isGuard);
}

/** Whether the setting was added. One that the user has made too stays theirs. */
function add(document: SettingsDocument, line: LedgerLine, owned: Map<string, LedgerLine>): boolean {
  const { path, item } = line;
  if (item === undefined) {
    if (document.at(path)) return false;
    document.set(path, line.value ?? line.base);
    return true;
  }
  const list = document.list(path);
  if (list.some(({ value }) => value === item)) return false;
  // Sorted among our own items, so that two branches seldom add at the same place.
  const later = ({ value }: Node) => value > item && owned.has(identity({ ...line, item: value }));
  document.push(path, item, list.find(later));
  return true;
}

function withdraw(document: SettingsDocument, { path, item, value, base }: LedgerLine): void {
  const node = document.at(path);
  const target = item === undefined ? node : childrenOf(node).findLast((child) => child.value === item);
  if (target && sameValue(target, item ?? value ?? base)) document.remove(target);
}

/** Lays out each list that holds only our items, so that the user's formatter finds nothing to change. */
function layOutOwnLists(document: SettingsDocument, owned: LedgerLine[]): void {
  const paths = owned.filter(({ item }) => item !== undefined).map(({ path }) => JSON.stringify(path));
  for (const path of new Set(paths)) {
    const list = document.at(JSON.parse(path));
    if (list && childrenOf(list).length === paths.filter((other) => other === path).length) document.layOut(list);
  }
}

/** The file with exactly the wanted settings of ours, and everything of the user's as it was. */
export function mergeSettings(file: string, text: string | undefined, wanted: Setting[], ledger: LedgerLine[]): Merged {
  const emptyBefore = new Map<string, string>();
  const owned = new Map<string, LedgerLine>();
  for (const line of ledger) {
    if (line.was === undefined) owned.set(identity(line), line);
    else emptyBefore.set(JSON.stringify(line.path), line.was);
  }
  const document = new SettingsDocument(file, text, emptyBefore);
  const wasEmpty = !childrenOf(document.at([])).length;
  for (const setting of wanted) {
    if ("hook" in setting) addHook(document, setting.path, setting.hook);
    else if ((wasEmpty || !("base" in setting)) && add(document, setting, owned)) owned.set(identity(setting), setting);
  }

  const stillWanted = new Set(wanted.map(identity));
  const stale = [...owned.values()].filter((line) => !stillWanted.has(identity(line)));
  for (const line of stale) if (line.base === undefined) withdraw(document, line);
  for (let stray = strayHook(document, wanted); stray; stray = strayHook(document, wanted)) document.remove(stray);
  const bases = stale.filter(({ base }) => base !== undefined);
  if (childrenOf(document.at([])).every((property) => bases.some(({ path }) => path[0] === keyOf(property))))
    for (const line of bases) withdraw(document, line);

  const emptied = [...emptyBefore].map(([key, was]): LedgerLine => ({ file, path: JSON.parse(key), was }));
  const stillFilled = ({ path }: LedgerLine) =>
    wanted.some((setting) => path.every((key, at) => setting.path[at] === key));
  const kept = [...owned.values()].filter((line) => !stale.includes(line));
  if (document.text !== text) layOutOwnLists(document, kept);
  return { text: document.text, ledger: [...kept, ...emptied.filter(stillFilled)] };
}
