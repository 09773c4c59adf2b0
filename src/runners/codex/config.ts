import { parse as parseToml } from "smol-toml";
import { attempt } from "../../util/attempt.ts";
import { claude, claudeStyleHooks } from "../claude/config.ts";
import { guardCommands, snakeCasePayload, valueAt } from "../entries.ts";
import { byteOrderMark, HANDLER, mistypedHooks, notPlainJson } from "../faults.ts";
import { adviceLiteral, commandPrefixes, pathGlobs } from "../native.ts";
import type { Runner } from "../runner.ts";
import { missingApproval } from "./approval.ts";
import { protocol } from "./protocol.ts";

const HOOKS = protocol.hooksFile;
/** Codex takes null for an absent key, and some tools write it so. */
const HANDLER_OR_NULL = {
  ...HANDLER,
  matcher: ["string", "undefined", "null"],
  timeout: ["number", "undefined", "null"],
};
const CONFIG = ".codex/config.toml";
const RULES = ".codex/rules/harness-spec.rules";

interface CodexConfig {
  features?: { hooks?: unknown };
  project_doc_max_bytes?: unknown;
}

/** The project's own Codex settings. Codex itself reports a file that is no TOML. */
export function codexConfig(read: (path: string) => string | undefined): CodexConfig {
  return attempt(() => parseToml(read(CONFIG) ?? "")) ?? {};
}

const NO_FALLBACK = "It has no native deny rules here, so before that approval it enforces nothing.";

const MAX_BYTES = 32_768;

/** How much of the instructions Codex reads in this project. */
export function codexMaxBytes(read: (path: string) => string | undefined): number {
  const raised = codexConfig(read).project_doc_max_bytes;
  return typeof raised === "number" ? raised : MAX_BYTES;
}

/** https://developers.openai.com/codex/hooks */
export const codex: Runner = {
  name: "codex",
  title: "Codex",
  detect: [".codex", "AGENTS.override.md"],
  instructions: { files: ["AGENTS.md"], importDepth: 0, maxBytes: MAX_BYTES },
  skillFolder: ".agents/skills",
  enforces: { ask: "none", afterEdit: true, stop: true, nativeDeny: "all" },
  trust: "Trust the project, then approve the four hooks with /hooks. Until then it skips them and says nothing.",
  limits: ["Text sent to a shell that is already running passes no hook."],
  hooksFile: HOOKS,
  settingsFiles: [HOOKS],
  ownFiles: [RULES],

  wire({ native, policy, read }) {
    // Without `decision`, a rule allows its command outside the sandbox.
    const rules = commandPrefixes(native).map(({ rule, words }) => {
      const pattern = words.map((word) => JSON.stringify(word)).join(", ");
      return `prefix_rule(pattern = [${pattern}], decision = "forbidden", justification = ${adviceLiteral(rule)})\n`;
    });
    const notes: string[] = [];
    // Its rules match only the start of a command, and the strictest wins, so none can leave out a dry run.
    if (!rules.length) notes.push(NO_FALLBACK);
    if (pathGlobs(native).length)
      notes.push("Paths get no native rule, since a permission profile would replace your own.");
    return {
      settings: claudeStyleHooks("codex", HOOKS, protocol.tools, policy),
      files: rules.length ? { [RULES]: rules.join("") } : undefined,
      notes,
      warnings: read("AGENTS.override.md") ? ["It reads AGENTS.override.md in place of AGENTS.md and its rules."] : [],
    };
  },

  faults(files) {
    const { hooks, description: _, ...unknown } = files.json(HOOKS) ?? {};
    return [
      ...notPlainJson(files, HOOKS),
      ...byteOrderMark(files, HOOKS),
      ...mistypedHooks(hooks, HOOKS, HANDLER_OR_NULL),
      ...Object.keys(unknown).map((key) => `Remove "${key}" from ${HOOKS}: an unknown key voids the whole file.`),
      ...(codexConfig((path) => files.read(path)).features?.hooks === false
        ? [`Remove "hooks = false" from [features] in ${CONFIG}.`]
        : []),
    ];
  },

  personalFaults: missingApproval,

  hooksFor: (tool, input, { json, root }) =>
    guardCommands(valueAt(json(HOOKS), ["hooks", "PreToolUse"]), tool).map((command) => ({
      command,
      payload: snakeCasePayload("PreToolUse", tool, input, root),
    })),
  decisionIn: claude.decisionIn,
};
