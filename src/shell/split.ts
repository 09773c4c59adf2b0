import { forEachChild, parse, type SyntaxNode } from "unbash";

/** Where a node's text ends. A heredoc's body lies after the command that it belongs to. */
function endOf(node: SyntaxNode): number {
  let end = node.type === "HereDoc" ? (node.closing ?? node.body).end : node.end;
  if (node.type === "Word") return end;
  forEachChild(node, (child) => {
    end = Math.max(end, endOf(child));
  });
  return end;
}

/** The commands of a block as a person would enter them: a line each, unless one goes on. Lines count from 1. */
export function splitCommands(block: string, dialect: "posix" | "powershell"): { text: string; line: number }[] {
  const lines = block.split(/\r?\n/);
  if (dialect === "powershell") {
    return lines.flatMap((text, index) => (/^\s*(#|$)/.test(text) ? [] : [{ text, line: index + 1 }]));
  }
  const script = lines.join("\n");
  const lineAt = (offset: number): number => script.slice(0, offset).split("\n").length;
  const spans: { first: number; last: number }[] = [];
  for (const statement of parse(script).commands) {
    const span = { first: lineAt(statement.pos), last: lineAt(endOf(statement) - 1) };
    const previous = spans.at(-1);
    if (previous && span.first <= previous.last) previous.last = Math.max(previous.last, span.last);
    else spans.push(span);
  }
  return spans.map(({ first, last }) => ({ text: lines.slice(first - 1, last).join("\n"), line: first }));
}
