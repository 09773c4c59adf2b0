import { isMap, isScalar, isSeq, type Pair, type ParsedNode, parseDocument } from "yaml";
import { insertLines, NEW_SCRIPT } from "../../build/git-hooks/lines.ts";
import type { HookName } from "../../build/git-hooks/status.ts";

/** The file with one hook wired; nothing where that cannot be done safely. */
export type HookEditor = (text: string | undefined, name: HookName) => string | undefined;

const NOT_INSTALLED =
  "harness-spec is not installed, so this commit was not checked. Install the project dependencies, or run npm install --global --install-links on the source named in harness-spec.json.";

/** Every existing hook that names no stage would otherwise run a second time, on the commit message. */
const OTHER_STAGES = [
  ...["commit", "merge-commit", "push", "rebase"].map((event) => `pre-${event}`),
  ...["checkout", "commit", "merge", "rewrite"].map((event) => `post-${event}`),
  "prepare-commit-msg",
  "manual",
];

export const hookCommand = (name: HookName, messageFile = "$1"): string =>
  name === "pre-commit" ? "harness-spec lint --staged" : `harness-spec check --staged --message-file "${messageFile}"`;

/** The second folder serves a linked worktree, which has no node_modules of its own. */
function shellLines(name: HookName, messageFile?: string): string[] {
  return [
    'PATH="node_modules/.bin:$(git rev-parse --git-common-dir)/../node_modules/.bin:$PATH"',
    `command -v node >/dev/null && command -v harness-spec >/dev/null && exec ${hookCommand(name, messageFile)}`,
    `echo "${NOT_INSTALLED}" >&2`,
  ];
}

const indented = (lines: string[], by = 2) => lines.map((line) => " ".repeat(by) + line);

/** Our lines go first, because a script may end with `exit` or `exec`. */
export const wireScript: HookEditor = (text = NEW_SCRIPT, name) => {
  if (/^#!(?!.*\b(?:ba|da|k|z)?sh\b)|\0/.test(text)) return undefined;
  // Husky before version 9 starts the script anew from this line.
  const preamble = /^\. .*husky\.sh/m.exec(text)?.index ?? (text.startsWith("#!") ? 0 : -1);
  const offset = text === NEW_SCRIPT ? text.length - 1 : preamble;
  return insertLines(text, offset, ["(", ...indented(shellLines(name)), ") || exit"]);
};

type Entry = Pair<ParsedNode, ParsedNode | null>;

const entryOf = (map: unknown, key: string) =>
  isMap(map) ? (map.items.find((item) => String(item.key) === key) as Entry | undefined) : undefined;

/** Adds lines under a path of keys, creating the keys that are missing. Existing text is never reprinted. */
function insertUnder(text: string, keys: string[], lines: string[]): string | undefined {
  const document = parseDocument(text);
  let node: ParsedNode | null = document.contents;
  let parent: Entry | undefined;
  let missing = keys;
  for (let entry = entryOf(node, missing[0] ?? ""); entry; entry = entryOf(node, missing[0] ?? "")) {
    [parent, node, missing] = [entry, entry.value, missing.slice(1)];
  }
  const isEmpty = !node || (isScalar(node) && !node.source);
  const isBlock = (isMap(node) || isSeq(node)) && !node.flow && !node.anchor && !entryOf(node, "<<");
  if (document.errors.length || !(isEmpty || isBlock)) return undefined;
  const nested = missing.reduceRight((inner, key) => [`${key}:`, ...indented(inner)], lines);
  const columnOf = ({ range: [start] }: ParsedNode) => start - text.lastIndexOf("\n", start - 1) - 1;
  const indent = node && isBlock ? columnOf(node) : parent ? columnOf(parent.key) + 2 : 0;
  const quiet = text.includes("yamllint") ? ["# yamllint disable", ...nested, "# yamllint enable"] : nested;
  const wired = insertLines(text, parent?.key.range[0] ?? text.length - 1, quiet, indent);
  return parseDocument(wired).errors.length ? undefined : wired;
}

export const wireLefthook: HookEditor = (text = "", name) =>
  insertUnder(text, [name, "commands"], ["harness-spec:", "  run: |", ...indented(shellLines(name, "{1}"), 4)]);

export const wirePreCommit: HookEditor = (text = "", name) => {
  const forMessage = name === "commit-msg";
  // The config's own `files` and `exclude` can filter the message's file out of the arguments.
  const script = shellLines(name, "${1:-$(git rev-parse --git-path COMMIT_EDITMSG)}");
  const hook = [
    `name: harness-spec ${forMessage ? "on the change" : "on the docs"}`,
    `stages: [${name}]`,
    "language: system",
    "always_run: true",
    "verbose: true",
    `pass_filenames: ${forMessage}`,
    "entry: |",
    ...indented(["sh -c '", ...script, "' harness-spec"]),
  ];
  const id = `harness-spec-${forMessage ? "check" : "lint"}`;
  const wired = insertUnder(text, ["repos"], ["- repo: local", "  hooks:", `    - id: ${id}`, ...indented(hook, 6)]);
  const settings = parseDocument(text);
  const additions = [
    ...(settings.has("default_install_hook_types") ? [] : ["default_install_hook_types: [pre-commit, commit-msg]"]),
    ...(settings.has("default_stages") || text.includes("commit-msg")
      ? []
      : ["default_stages:", ...OTHER_STAGES.map((stage) => `  - ${stage}`)]),
  ];
  return wired && forMessage && additions.length ? insertUnder(wired, [], additions) : wired;
};
