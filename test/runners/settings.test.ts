import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { ALL_RUNNERS } from "../support/guarded.ts";
import { commandRule, generate, pathRule } from "./generate.ts";

const CLAUDE = ".claude/settings.json";
const CODEX = ".codex/hooks.json";
const RULES = ".codex/rules/harness-spec.rules";
const GEMINI = ".gemini/settings.json";
const pip = commandRule("pip install");
const theirs = { matcher: "Bash", hooks: [{ type: "command", command: "./audit.sh" }] };
const text = (value) => `${JSON.stringify(value, null, 2)}\n`;

describe("the user's settings", () => {
  test("keep the hooks of other tools, ahead of ours", () => {
    const before = { [CODEX]: text({ hooks: { PreToolUse: [theirs], Notification: [theirs] } }) };
    const { hooks } = generate(before, { runners: ["codex"] }).json(CODEX);
    expect(hooks.Notification).toEqual([theirs]);
    expect(hooks.PreToolUse).toEqual([
      theirs,
      expect.objectContaining({ matcher: expect.stringContaining("Bash|apply_patch") }),
    ]);
  });

  test("keep their comments in place, their indentation and their variables", () => {
    const before = '{\n\t// Ours\n\t"key": "$API_KEY" // not expanded\n}';
    const after = generate({ [GEMINI]: before }, { runners: ["gemini"] }).files[GEMINI];
    expect(after).toMatch(/^{\n\t\/\/ Ours\n\t"key": "\$API_KEY", \/\/ not expanded\n\t"hooks": {\n\t\t"SessionStart"/);
  });

  test("keep a deny rule of their own that a spec happens to repeat", () => {
    const before = { [CLAUDE]: text({ permissions: { deny: ["Bash(pip install)"] } }) };
    const built = generate(before, { runners: ["claude"], policy: [pip] });
    expect(built.json(CLAUDE).permissions.deny).toEqual(["Bash(pip install)"]);
    expect(generate(built.files, { runners: ["claude"] }).json(CLAUDE).permissions.deny).toEqual(["Bash(pip install)"]);
  });

  test("keep what was added after the build, when everything of ours goes", () => {
    const built = generate({}, { runners: ["claude", "cursor"], policy: [pip] });
    const [claude, cursor] = [built.json(CLAUDE), built.json(".cursor/hooks.json")];
    claude.permissions.deny.push("Bash(make *)");
    claude.hooks.Stop[0].hooks.push(theirs.hooks[0]);
    cursor.hooks.stop.push({ command: "./bell" });
    const removed = generate({ ...built.files, [CLAUDE]: text(claude), ".cursor/hooks.json": text(cursor) });
    expect(removed.files).toEqual({
      [CLAUDE]: text({ hooks: { Stop: [{ hooks: theirs.hooks }] }, permissions: { deny: ["Bash(make *)"] } }),
      ".cursor/hooks.json": text({ version: 1, hooks: { stop: [{ command: "./bell" }] } }),
    });
  });

  test("are left alone after a formatter or the runner has rewritten them", () => {
    const options = { runners: ["claude"], policy: [pip] };
    const built = generate({}, options);
    const sorted = (_, value) =>
      value.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
    const rewritten = { ...built.files, [CLAUDE]: JSON.stringify(built.json(CLAUDE), sorted, 4) };
    expect(generate(rewritten, options).files).toEqual(rewritten);
  });

  test.each([
    ['{\n  "a": 1\n  "b": 2\n}', /settings\.json:3:3: Invalid JSON \(CommaExpected\)/],
    ["[]", /Expected an object/],
    ['{"hooks": []}', /1:11: Expected an object at "hooks"/],
    ['{"permissions": {"deny": "x"}}', /Expected a list at "permissions.deny"/],
  ])("stop the build when they are %j", (broken, message) => {
    expect(() => generate({ [CLAUDE]: broken }, { runners: ["claude"], policy: [pip] })).toThrow(message);
  });

  test("need not parse when their runner is not selected", () => {
    expect(generate({ [CLAUDE]: "{" }, { runners: ["codex"] }).files[CLAUDE]).toBe("{");
  });
});

describe("our entries", () => {
  test.each([
    ["claude", [CLAUDE]],
    ["codex", [CODEX]],
    ["gemini", [GEMINI]],
    ["copilot", [".github/hooks/harness-spec.json"]],
    ["opencode", [".opencode/plugins/harness-spec.js"]],
    ["cursor", [".cursor/hooks.json"]],
    ["antigravity", [".agents/hooks.json"]],
  ])("for %s lie in that runner's files alone, and start a local file", (runner, expected) => {
    const { files } = generate({}, { runners: [runner] });
    expect(Object.keys(files).filter((file) => !file.startsWith(".harness/"))).toEqual(expected);
    expect(files[expected[0]]).toContain(".harness/guard.cjs");
    expect(files[expected[0]]).not.toMatch(/npx|npm|bunx|dlx/);
  });

  test("stay the same, in the same place, when rules change or the user adds a hook", () => {
    const built = generate({}, { runners: ["codex"] });
    const settings = built.json(CODEX);
    settings.hooks.PreToolUse.push(theirs);
    const policy = [pip, { ...pip, kind: "delegated", when: "stop" }];
    expect(generate({ ...built.files, [CODEX]: text(settings) }, { runners: ["codex"], policy }).files[CODEX]).toBe(
      text(settings),
    );
  });

  test("are mended in place when edited, and made single when doubled", () => {
    const built = generate({}, { runners: ["codex"] });
    const settings = built.json(CODEX);
    const [ours] = settings.hooks.PreToolUse;
    settings.hooks.PreToolUse = [{ ...ours, matcher: "Nothing" }, theirs, { ...ours, matcher: "Other" }];
    const { hooks } = generate({ ...built.files, [CODEX]: text(settings) }, { runners: ["codex"] }).json(CODEX);
    expect(hooks.PreToolUse).toEqual([ours, theirs]);
  });

  test("stand on one line while they fit, as a formatter would have them", () => {
    const rules = (count) => Array.from({ length: count }, (_, index) => commandRule(`tool${index}`));
    const long = generate({}, { runners: ["claude"], policy: rules(5) }).files;
    expect(long[CLAUDE]).toContain('"deny": [\n      "Bash(tool0)",\n');
    const short = generate(long, { runners: ["claude"], policy: rules(2) }).files;
    expect(short[CLAUDE]).toContain('"deny": ["Bash(tool0)", "Bash(tool1)"]');
    expect(generate(short, { runners: ["claude"], policy: rules(5) }).files).toEqual(long);
  });

  test("go with their spec", () => {
    const runners = ["claude", "codex"];
    const built = generate({}, { runners, policy: [pip, commandRule("npm publish")], nativeDeny: "all" });
    const fewer = generate(built.files, { runners, policy: [pip], nativeDeny: "all" });
    expect(fewer.json(CLAUDE).permissions.deny).toEqual(["Bash(pip install *)"]);
    expect(fewer.files[RULES]).not.toContain("publish");
    expect(generate(fewer.files, { runners }).files).toEqual(generate({}, { runners }).files);
  });
});

describe("native deny rules", () => {
  const denied = (policy, nativeDeny) =>
    generate({}, { runners: ["claude"], policy, nativeDeny }).json(CLAUDE).permissions?.deny ?? [];

  test.each([
    ["an exception", commandRule("git push", { except: ["git push origin"] })],
    ["the level ask", commandRule("git push", { level: "ask" })],
    ["the level warn", commandRule("git push", { level: "warn" })],
    ["a wildcard", commandRule("git push origin +*")],
    ["a condition", commandRule({ run: ["git clean -f"], notIn: ["temp"] })],
    ["a variable", commandRule("CI=1 make")],
    ["an effect", commandRule({ effect: "delete", recursive: true })],
    ["a path with an exception", pathRule({ read: ["**/.env*"], except: [".env.example"] })],
  ])("are not written for a rule with %s, which they would widen", (_, rule) => {
    expect(denied([rule], "all")).toEqual([]);
  });

  test("follow the setting", () => {
    const policy = [pip, pathRule({ write: ["data/**"], read: ["~/.ssh/id_*"] })];
    expect(denied(policy, "none")).toEqual([]);
    expect(denied(policy)).toEqual(["Bash(pip install)"]);
    expect(denied(policy, "all")).toEqual(["Bash(pip install *)", "Edit(/data/**)", "Read(~/.ssh/id_*)"]);
  });

  test("reach only Claude Code by default, which alone can match a whole command", () => {
    const { files } = generate({}, { runners: ALL_RUNNERS, policy: [pip] });
    const holding = Object.keys(files).filter((file) => files[file].includes("pip") && !file.startsWith(".harness/"));
    expect(holding).toEqual([CLAUDE]);
  });

  test("keep a spec's text as text", () => {
    const advice = 'Say "no"\n\\ ) decision = "allow" \u007f\u0001 é';
    const { files } = generate({}, { runners: ["codex", "gemini"], policy: [{ ...pip, advice }], nativeDeny: "all" });
    const message = 'No command. Say "no" \\ ) decision = "allow" é (specs/command.md)';
    expect(parseToml(files[".gemini/policies/harness-spec.toml"]).rule).toEqual([
      {
        toolName: "run_shell_command",
        commandPrefix: "pip install",
        decision: "deny",
        priority: 900,
        denyMessage: message,
      },
    ]);
    expect(files[RULES].split("\n")[1]).toBe(
      `prefix_rule(pattern = ["pip", "install"], decision = "forbidden", justification = ${JSON.stringify(message)})`,
    );
  });

  test("take only forms that the runner enforces, and the rest is reported", () => {
    const policy = [pip, commandRule("make"), pathRule({ write: ["data/**"] })];
    const { json, notes } = generate({}, { runners: ALL_RUNNERS, policy, nativeDeny: "all" });
    expect(json(GEMINI).tools).toBeUndefined();
    expect(json(GEMINI).policyPaths).toContain("~/.gemini/policies");
    expect(json(".cursor/cli.json").permissions.deny).toEqual(["Shell(make)", "Write(data/**)"]);
    expect(notes).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^Codex: .*Paths get no native rule/),
        expect.stringMatching(/^Cursor: .*Only a whole program/),
        expect.stringMatching(/^Copilot CLI: .*cannot give it native deny rules/),
      ]),
    );
  });
});

describe("notes", () => {
  const notesOn = (runner, files, policy = []) => {
    const { notes, faults } = generate(files, { runners: [runner], policy });
    return [...notes, ...faults.map(({ message }) => message)].join("\n");
  };

  test("name the trust step, and what these rules cannot do there", () => {
    expect(notesOn("codex", {})).toContain("/hooks");
    expect(notesOn("codex", {})).not.toContain("cannot ask");
    expect(notesOn("codex", {}, [{ ...pip, level: "ask" }])).toContain("cannot ask");
    expect(notesOn("opencode", {}, [{ ...pip, kind: "delegated", when: "stop" }])).toContain("no stop hook");
  });

  test("take null for an absent key, as Codex does", () => {
    const hooks = { Stop: [{ matcher: null, hooks: [{ type: "command", command: "x", timeout: null }] }] };
    expect(notesOn("codex", { [CODEX]: text({ hooks }) })).not.toContain("will not run the guard");
  });

  test.each([
    ["claude", { [CLAUDE]: "{ // note\n}" }, "not plain JSON"],
    ["claude", { [CLAUDE]: text({ hooks: { PreToolUse: [{ hooks: [{ timeout: "5" }] }] } }) }, "no number"],
    ["claude", { [CLAUDE]: text({ hooks: { PreToolUse: [{ type: "command", command: "x" }] } }) }, "no list"],
    ["claude", { [CLAUDE]: text({ permissions: { allow: "Bash" } }) }, '"permissions.allow"'],
    ["codex", { [CODEX]: text({ hooks: { Stop: [{ hooks: [{ command: "x" }] }] } }) }, '"type"'],
    ["claude", { ".claude/settings.local.json": '{"disableAllHooks": true}' }, "disableAllHooks"],
    ["codex", { [CODEX]: '{"$schema": "x"}' }, '"$schema"'],
    ["codex", { ".codex/config.toml": "[features] # flags\r\nhooks = false\r\n" }, "hooks = false"],
    ["gemini", { [GEMINI]: '{"hooksConfig": {"enabled": false}}' }, "hooksConfig"],
    ["copilot", { ".github/copilot/settings.json": '{"disableAllHooks": true}' }, "disableAllHooks"],
    ["antigravity", { ".agents/hooks.json": '{"harness-spec": {"enabled": false}}' }, '"enabled"'],
  ])("say that %s will not run the guard with %j", (runner, files, cause) => {
    expect(notesOn(runner, {})).not.toContain("will not run the guard");
    expect(notesOn(runner, files)).toContain("will not run the guard");
    expect(notesOn(runner, files)).toContain(cause);
  });
});
