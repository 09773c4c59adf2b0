import { isDeepStrictEqual } from "node:util";
import { createScanner, getNodeValue, type Node, parseTree, stripComments } from "jsonc-parser";

// Edits to JSON with comments, such that removing what was inserted gives back the very same text. The library's own
// `modify` reformats the neighbours of an edit and moves their comments.

const end = (node: Node) => node.offset + node.length;
const splice = (text: string, from: number, to: number, inserted = "") =>
  text.slice(0, from) + inserted + text.slice(to);

export const sourceOf = (text: string, node: Node): string => text.slice(node.offset, end(node));
export const childrenOf = (node: Node | undefined): Node[] => node?.children ?? [];
export const keyOf = (property: Node): string => property.children?.[0]?.value;
export const replaceNode = (text: string, node: Node, source: string): string =>
  splice(text, node.offset, end(node), source);

/** Holds neither values nor comments. */
export const isBare = (text: string, container: Node): boolean => !sourceOf(text, container).slice(1, -1).trim();

export function treeOf(text: string): Node {
  return parseTree(text, [], { allowTrailingComma: true }) as Node;
}

export function sameValue(node: Node, value: unknown): boolean {
  // The parser's objects have no prototype; their clones do.
  return isDeepStrictEqual(structuredClone(getNodeValue(node)), value);
}

/** Of two equal keys the last counts, as it does for the runners. */
export function nodeAt(root: Node, path: string[]): Node | undefined {
  let node: Node | undefined = root;
  for (const key of path) {
    node =
      node?.type === "object" ? node.children?.findLast((child) => keyOf(child) === key)?.children?.[1] : undefined;
  }
  return node;
}

/** The object or list that holds a value. */
export function containerOf(node: Node): Node | undefined {
  return node.parent?.type === "property" ? node.parent.parent : node.parent;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

const indentUnit = (text: string) => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";

function render(text: string, value: unknown, indent: string | undefined): string {
  if (indent === undefined) return JSON.stringify(value);
  return JSON.stringify(value, null, indentUnit(text)).replaceAll("\n", `\n${indent}`);
}

export function replaceValue(text: string, node: Node, value: unknown): string {
  return replaceNode(text, node, render(text, value, indentAt(text, node.offset)));
}

/** Writes a list of strings as Prettier would: on one line if that fits. */
export function layOutList(text: string, list: Node): string {
  const items = childrenOf(list).map(({ value }) => value);
  const oneLine = `[${items.map((item) => JSON.stringify(item)).join(", ")}]`;
  const column = list.offset - text.lastIndexOf("\n", list.offset) - 1;
  const comma = text[end(list)] === "," ? 1 : 0;
  return column + oneLine.length + comma <= 80 ? replaceNode(text, list, oneLine) : replaceValue(text, list, items);
}

/** Where the comma after a child stands, if it has one. */
function commaAfter(text: string, child: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(end(child));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function spaceStart(text: string, offset: number): number {
  return text.slice(0, offset).trimEnd().length;
}

/** A line comment swallows whatever is put after it. */
function endsInLineComment(text: string): boolean {
  return !stripComments(`${text}]`).endsWith("]");
}

/** Adds a list item, or with `key` a property: ahead of the child `before`, or else last. */
export function insert(text: string, container: Node, child: { key?: string; value: unknown }, before?: Node): string {
  const last = childrenOf(container).at(-1);
  const outer = indentAt(text, container.offset);
  const neighbour = before ?? last;
  const ownLine = neighbour && text.slice(container.offset, neighbour.offset).includes("\n");
  const oneLine = last && !sourceOf(text, container).includes("\n");
  const indent = oneLine ? undefined : ownLine ? indentAt(text, neighbour.offset) : outer + indentUnit(text);
  const source = (child.key === undefined ? "" : `${JSON.stringify(child.key)}: `) + render(text, child.value, indent);
  const gap = indent === undefined ? " " : `\n${indent}`;
  if (before) {
    const space = text.slice(spaceStart(text, before.offset), before.offset);
    return splice(text, before.offset, before.offset, `${source},${space}`);
  }
  if (isBare(text, container))
    return splice(text, container.offset + 1, end(container) - 1, `${gap}${source}\n${outer}`);
  // After any comments, which so stay beside what they describe.
  const at = spaceStart(text, end(container) - 1);
  if (!last) return splice(text, at, at, gap + source);
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${gap}${source},`);
  return splice(splice(text, at, at, gap + source), end(last), end(last), ",");
}

/** Removes a value with its key, its comma and the space before it. */
export function remove(text: string, value: Node): string {
  const child = value.parent?.type === "property" ? value.parent : value;
  const siblings = childrenOf(child.parent);
  const previous = siblings[siblings.indexOf(child) - 1];
  const comma = commaAfter(text, child);
  const rest = comma === undefined ? text : splice(text, comma, comma + 1);
  const start = spaceStart(rest, child.offset);
  const sameLine = /^[ \t]*(?=[^\s])/.exec(rest.slice(end(child)))?.[0];
  const afterComment = endsInLineComment(rest.slice(previous ? end(previous) : child.parent?.offset, start));
  // What follows on this line must not slide into a line comment above, or up beside the opening bracket.
  const keepsLine = rest.slice(start, child.offset).includes("\n") && (afterComment || siblings.at(-1) !== child);
  const cut =
    keepsLine && sameLine !== undefined
      ? splice(rest, child.offset, end(child) + sameLine.length)
      : splice(rest, start, end(child));
  const stranded = comma === undefined && previous ? commaAfter(text, previous) : undefined;
  return stranded === undefined ? cut : splice(cut, stranded, stranded + 1);
}
