import type { Root } from "mdast";
import { isMap, isNode, isSeq, parseDocument } from "yaml";
import type { Frontmatter } from "./document.ts";
import { errorAt, type Finding, positionAt } from "./finding.ts";

export function readFrontmatter(
  path: string,
  text: string,
  tree: Root,
): { frontmatter?: Frontmatter; problems: Finding[] } {
  const node = tree.children[0];
  if (node?.type !== "yaml") return { problems: [] };
  const start = text.indexOf("\n") + 1;
  const at = (offset: number) => positionAt(text, start + offset);
  const yaml = parseDocument(node.value, { prettyErrors: false });
  const [error] = yaml.errors;
  if (error) {
    return { problems: [errorAt("invalid-frontmatter", path, at(error.pos[0]), `Invalid YAML: ${error.message}.`)] };
  }
  const positions: Frontmatter["positions"] = {};
  const locate = (value: unknown, prefix: string): void => {
    const children = isMap(value)
      ? value.items.map((pair) => [String(pair.key), pair.key, pair.value] as const)
      : isSeq(value)
        ? value.items.map((item, index) => [String(index), item, item] as const)
        : [];
    for (const [key, marker, child] of children) {
      if (isNode(marker) && marker.range) positions[prefix + key] = at(marker.range[0]);
      locate(child, `${prefix}${key}/`);
    }
  };
  locate(yaml.contents, "");
  return { frontmatter: { data: isMap(yaml.contents) ? yaml.toJS() : {}, positions }, problems: [] };
}
