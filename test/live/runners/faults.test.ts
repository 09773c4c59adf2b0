import { expect, test } from "vitest";
import { SETTING_TYPES } from "../../../src/runners/claude/faults.ts";
import { runAgent } from "./agent.ts";
import { programs } from "./programs.ts";
import { liveProject } from "./project.ts";

const FILES = {
  claude: ".claude/settings.json",
  codex: ".codex/hooks.json",
  copilot: ".github/hooks/harness-spec.json",
};
const handler = { type: "command", command: "true" };
const hooks = (event, entry) => JSON.stringify({ hooks: { [event]: [entry] } });
const setting = (key, value) => JSON.stringify(key.split(".").reduceRight((inner, name) => ({ [name]: inner }), value));

const MALFORMED_HOOKS = [
  handler,
  { hooks: [{ command: "true" }] },
  { hooks: [{ ...handler, timeout: "5" }] },
  { matcher: ["Bash"], hooks: [handler] },
  { matcher: null, hooks: [handler] },
  { hooks: [{ ...handler, timeout: null }] },
];

test.each([
  ...Object.keys(FILES).map((name) => [name, "\uFEFF{}"]),
  ...["claude", "codex"].flatMap((name) =>
    ["PreToolUse", "Stop"].flatMap((event) => MALFORMED_HOOKS.map((entry) => [name, hooks(event, entry)])),
  ),
  ...["harness-spec-before", "another"].map((hook) => ["gemini", setting("hooksConfig.disabled", [hook])]),
  ...Object.entries(SETTING_TYPES).flatMap(([type, keys]) =>
    keys.map((key) => ["claude", setting(key, type === "string" ? 5 : "yes")]),
  ),
])("build fails exactly when %s would skip the guard, with %j", async (name, text) => {
  const project = liveProject({}, { config: { runners: [name] } });
  project.write({ [FILES[name] ?? ".gemini/settings.json"]: text });
  const { code } = project.run(["build"]);
  await runAgent(name, project, [programs[name].shell("touch data/x")]);
  expect(code).toBe(project.exists("data/x") ? 1 : 0);
});
