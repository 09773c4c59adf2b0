import type { Nodes, RootContent } from "mdast";
import type { Facts } from "../document.ts";
import { type Parsed, spanOf } from "../parse.ts";
import { Collector } from "./collector.ts";
import { readFence } from "./fence.ts";
import { readHtmlBlock } from "./html.ts";
import { readLink } from "./links.ts";
import { logsIn } from "./logs.ts";
import { mayHoldMention, type PassageWords, readPassage, type Setting } from "./passage.ts";
import { saidByHeading, saidByIntroduction, showsALink, showsHow, warnsAgainst } from "./sentence.ts";

/** A paragraph speaks for the list or block after it when it ends in a colon, or is a mere label. */
function introduced(setting: Setting, { text, near }: PassageWords): Setting {
  if (!/[:：]\s*$/.test(text) && text.trim().split(/\s+/, 4).length > 3) return { ...setting, near };
  const forbidden = setting.forbidden || warnsAgainst(text);
  return {
    ...setting,
    near,
    forbidden,
    showsHow: showsHow(text),
    teachesLinks: setting.teachesLinks || showsALink({ before: text.slice(-200), after: "" }),
    saidToBe: saidByIntroduction(text) ?? setting.saidToBe,
  };
}

function headed({ text, near }: PassageWords): Setting {
  return {
    near,
    forbidden: warnsAgainst(text),
    showsHow: showsHow(text),
    teachesLinks: /\b(?:linking|link (?:format|syntax|style|text)|(?:internal|relative) links|cross-referenc)/i.test(
      text,
    ),
    saidToBe: saidByHeading(text),
    phrasing: /^[^a-z]*(?:how to )?(?:add|creat|writ|new|step)(?:e|ing)? /i.test(text) ? "hedged" : undefined,
  };
}

/** Whether some code shows the markup of a link. */
function showsLinkMarkup(node: Nodes): boolean {
  if (node.type === "inlineCode") return /^!?\[.*\]\(.*\)$|^<(?:a|img) /.test(node.value);
  return "children" in node && node.children.some(showsLinkMarkup);
}

function readBlocks(out: Collector, nodes: RootContent[], outer: Setting): void {
  let section = outer;
  let paragraphBefore: PassageWords | undefined;
  for (const node of nodes) {
    if (node.type === "paragraph") {
      const list = node === nodes[0] ? outer.list : undefined;
      const teachesLinks = section.teachesLinks || showsLinkMarkup(node);
      paragraphBefore = readPassage(out, node, { ...section, list, teachesLinks });
      continue;
    }
    if (node.type === "heading") section = headed(readPassage(out, node, {}));
    else if (node.type === "code" || mayHoldMention(out.source, node)) {
      const setting = paragraphBefore ? introduced(section, paragraphBefore) : section;
      const teachesLinks = setting.teachesLinks || (node.type === "list" && showsLinkMarkup(node));
      readBlock(out, node, { ...setting, list: undefined, teachesLinks });
    }
    paragraphBefore = undefined;
  }
}

function readBlock(out: Collector, node: Nodes, setting: Setting): void {
  const { line } = spanOf(node);
  if (node.type === "code")
    readFence(out, node, {
      near: setting.near,
      saidToBe: setting.saidToBe,
      told: !setting.forbidden,
      showsHow: setting.showsHow,
    });
  else if (node.type === "definition") readLink(out, node);
  else if (node.type === "html") readHtmlBlock(out, node, setting.teachesLinks);
  else if (node.type === "blockquote") readBlocks(out, node.children, setting);
  else if (node.type === "list")
    for (const item of node.children) readBlocks(out, item.children, { ...setting, list: line });
  else if (node.type === "table") {
    const columns: Setting[] = [];
    for (const row of node.children) {
      let { near } = setting;
      for (const [index, cell] of row.children.entries()) {
        if (columns[index] && !mayHoldMention(out.source, cell)) continue;
        const passage = readPassage(out, cell, { ...(columns[index] ?? setting), near, list: line });
        columns[index] ??= introduced(setting, passage);
        near = passage.near;
      }
    }
  }
}

/** Every mention of a path or a task, and every command line that the reader is told to run. */
export function readReferences({ text, tree }: Parsed): Pick<Facts, "references" | "commands"> {
  const out = new Collector(text);
  readBlocks(out, tree.children, {});
  const references = out.references.sort((a, b) => a.offset - b.offset);
  const logs = references.length ? logsIn(tree, text) : [];
  let at = 0;
  for (const reference of references) {
    while ((logs[at]?.[1] ?? Infinity) <= reference.offset) at++;
    if ((logs[at]?.[0] ?? Infinity) <= reference.offset) reference.isInLog = true;
  }
  return { references, commands: out.commands };
}
