import { guardedProject, spec } from "../support/guarded.ts";

export const PIP = spec("rule: command\ndeny: [pip install]", "No ad-hoc installs", "Use uv add.");
const DATA = spec('rule: path\nwrite: ["data/**"]', "Data is read-only", "Write to out/.");

export const project = (files = {}, options = {}) =>
  guardedProject(
    { "specs/no-pip.md": PIP, "specs/data.md": DATA, "data/a.csv": "", "sub/a.txt": "", ...files },
    options,
  );

/** Starts the guard as a runner's hook does, and returns its parsed answer. */
export function hook(repo, runner, event, payload, options = {}) {
  const input = typeof payload === "string" ? payload : JSON.stringify(payload);
  const { code, stdout, stderr } = repo.spawn(process.execPath, [repo.path(".harness/guard.cjs"), runner, event], {
    input,
    ...options,
  });
  if (code !== 0 || stderr) throw new Error(`The guard exited with ${code}: ${stderr}`);
  return stdout ? JSON.parse(stdout) : undefined;
}

export const claudeCall = (repo, tool_name, tool_input, extra = {}) => ({
  session_id: "s1",
  transcript_path: "t.jsonl",
  cwd: repo.root,
  hook_event_name: "PreToolUse",
  tool_name,
  tool_input,
  ...extra,
});

/** What Claude Code is told before a call. */
export const useTool = (repo, tool, input, extra) =>
  hook(repo, "claude", "before", claudeCall(repo, tool, input, extra))?.hookSpecificOutput;

export const bash = (repo, command, extra) => useTool(repo, "Bash", { command }, extra);
