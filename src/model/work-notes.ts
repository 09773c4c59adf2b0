import type { ListItem, Nodes, RootContent } from "mdast";
import { type Parsed, proseOf } from "./markdown.ts";
import { recoveryKind } from "./recovery-files.ts";

/** What a plan or a handoff says about the state of the work. */
export interface WorkNotes {
  title?: string;
  status?: string;
  objective?: string;
  blockers: string[];
  next: string[];
  open: string[];
  ticked: string[];
}

type Field = "status" | "objective" | "blockers" | "next";

const FIELDS: [Field, RegExp][] = [
  ["status", /^(?:current )?status$/i],
  ["objective", /^(?:current |main )?(?:objectives?|goals?|aim|purpose|task)$/i],
  ["blockers", /^(?:known |open |current )?(?:blockers?|blocked(?: by| on)?)\b/i],
  ["next", /^(?:(?:immediate |exact |recommended )?next(?: actions?| steps?| up)?|up next|what'?s next)$/i],
];
const BOX = /^\[([ xX~-])\]\s+(.+)/;
const NOTHING = /^(?:none(?: known| yet)?|n\/a|nothing|no blockers|-)\.?$/i;

export function fieldNamed(label: string): Field | undefined {
  const words = label.replace(/^[^\p{L}]+|[^\p{L}]+$/gu, "");
  return FIELDS.find(([, pattern]) => pattern.test(words))?.[0];
}

/** A paragraph's text, or each of its lines where they carry labels of their own. */
function statements(node: Nodes): string[] {
  if (node.type !== "paragraph")
    return "children" in node ? (node.children as (RootContent | ListItem)[]).flatMap(statements) : [];
  const starts = node.children.flatMap((child, index) =>
    index === 0 || (child.type === "strong" && fieldNamed(proseOf(child))) ? [index] : [],
  );
  return starts.map((start, at) => proseOf({ ...node, children: node.children.slice(start, starts[at + 1]) }));
}

export function readWorkNotes({ path, tree, frontmatter }: Parsed): WorkNotes | undefined {
  if (!recoveryKind(path)) return undefined;
  const values: Record<Field, string[]> = { status: [], objective: [], blockers: [], next: [] };
  const boxes = { open: [] as string[], ticked: [] as string[] };
  for (const [key, value] of Object.entries(frontmatter?.data ?? {})) {
    const field = fieldNamed(key.replace(/[-_]/g, " "));
    if (field && value) values[field].push(...[value].flat().map(String));
  }
  let title: string | undefined;
  let section: Field | undefined;
  for (const node of tree.children) {
    if (node.type === "heading") {
      title ??= proseOf(node);
      section = fieldNamed(proseOf(node));
      continue;
    }
    for (const statement of statements(node)) {
      const [, mark, task] = BOX.exec(statement) ?? [];
      const isTicked = /x/i.test(mark ?? "");
      if (task) boxes[isTicked ? "ticked" : "open"].push(task);
      const [, label, rest] = /^([^:]{1,30}):\s*(.*)/.exec(statement) ?? [];
      const labelled = label && !task ? fieldNamed(label) : undefined;
      if (labelled && !rest) section = labelled;
      const [field, text] = labelled ? [labelled, rest] : [section, task ?? statement];
      if (field && text && !isTicked && !NOTHING.test(text)) values[field].push(text);
    }
  }
  return { title, ...values, status: values.status[0], objective: values.objective[0], ...boxes };
}
