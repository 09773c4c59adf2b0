import { posix } from "node:path";
import { BLOCK_END, BLOCK_START } from "../model/generated.ts";
import type { FileEdit } from "../repo/write.ts";
import type { BuildContext } from "./generator.ts";

const AGENTS = "AGENTS.md";
/** Claude Code reads this one too, so it takes the import where CLAUDE.md is a link to some other file. */
const BESIDE_A_LINK = ".claude/CLAUDE.md";
const IMPORTERS = ["CLAUDE.md", "GEMINI.md", BESIDE_A_LINK];

const blockFor = (file: string) =>
  `${BLOCK_START}\n\n@${posix.relative(posix.dirname(file), AGENTS)}\n\n${BLOCK_END}\n`;

/** Nothing where the file is the block alone, and so was made for it. */
function withoutImport(file: string, text: string): string | undefined {
  const block = blockFor(file);
  const spelt = [block, block.replaceAll("\n", "\r\n")].find((spelling) => text.includes(spelling));
  if (!spelt) return text;
  if (text === spelt) return undefined;
  const at = text.indexOf(spelt);
  return text.slice(0, at) + text.slice(at + spelt.length).replace(/^\r?\n/, "");
}

/** Whether the file is AGENTS.md under another name, or the user has it import that. */
function reachesAgents(file: string, text: string, { model, view, read }: BuildContext): boolean {
  // Where git makes no links, a link is a file that holds its target.
  if (text === read(AGENTS) || /^(\.\.?\/)?AGENTS\.md$/.test(text)) return true;
  const doc = model.hotPath.find(({ path }) => path === (view.realPath(file) ?? file));
  const agents = [AGENTS, view.realPath(AGENTS)];
  return Boolean(
    doc?.references.some(
      ({ form, target, offset }) =>
        form === "import" &&
        agents.includes(posix.join(posix.dirname(doc.path), target)) &&
        !(doc.generated && offset >= doc.generated.offset && offset < doc.generated.endOffset),
    ),
  );
}

/** Adds the import of AGENTS.md to the wanted instruction files, and takes it out of the others. */
export function agentsImports(wanted: string[], context: BuildContext): { edits: FileEdit[]; notes: string[] } {
  const { read, view, model } = context;
  const notes: string[] = [];
  const targets = new Set(read(AGENTS) === undefined ? [] : wanted);
  for (const file of IMPORTERS) {
    const text = read(file);
    if (text !== undefined && reachesAgents(file, text, context))
      targets.delete(file === BESIDE_A_LINK ? "CLAUDE.md" : file);
  }
  if (targets.has("CLAUDE.md")) {
    const nested = model.hotPath.find(
      ({ path }) => path.endsWith(`/${AGENTS}`) && !view.kind(posix.join(posix.dirname(path), "CLAUDE.md")),
    );
    const hasOwn = ["CLAUDE.md", BESIDE_A_LINK].some((file) => read(file) !== undefined);
    if (nested && !hasOwn) {
      // It reads every AGENTS.md by itself, until a CLAUDE.md switches that off.
      targets.delete("CLAUDE.md");
      notes.push("Claude Code reads your AGENTS.md files only while there is no CLAUDE.md or CLAUDE.local.md.");
    } else if (nested)
      notes.push(`Claude Code does not read ${nested.path}. Put a CLAUDE.md with @AGENTS.md beside it.`);
    if (view.kind("CLAUDE.md") === "symlink" && targets.delete("CLAUDE.md")) targets.add(BESIDE_A_LINK);
  }
  const edits = IMPORTERS.flatMap((file): FileEdit[] => {
    const text = read(file);
    const own = text === undefined ? text : withoutImport(file, text);
    if (!targets.has(file))
      return own === text || view.kind(file) === "symlink" ? [] : [{ path: file, content: own ?? null }];
    if (own !== text) return [];
    if (text === undefined) return [{ path: file, content: blockFor(file) }];
    const at = model.docs.find(({ path }) => path === file)?.frontmatter
      ? text.indexOf("\n", text.indexOf("\n---", 1) + 1) + 1
      : 0;
    return [{ path: file, content: `${text.slice(0, at)}${blockFor(file)}\n${text.slice(at)}` }];
  });
  return { edits, notes };
}
