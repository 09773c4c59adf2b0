import { spawn } from "node:child_process";
import fs from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { bash, claudeCall, hook, project, useTool } from "./hook.ts";

const POLICY = ".harness/policy.jsonl";

test.each([
  ["a merge conflict", (policy) => `<<<<<<< HEAD\n${policy}=======\n>>>>>>> other\n`],
  ["a cut-off line", (policy) => policy.slice(0, -20)],
  ["no file", () => null],
])("a policy with %s refuses everything but its repair", (_, damage) => {
  const repo = project();
  repo.write({ [POLICY]: damage(repo.read(POLICY)) });
  expect(bash(repo, "touch a")).toMatchObject({
    permissionDecision: "deny",
    permissionDecisionReason: expect.stringContaining("harness-spec build"),
  });
  for (const repair of ["harness-spec build", "git status", "git merge --abort"])
    expect(bash(repo, repair)).toBeUndefined();
  expect(hook(repo, "claude", "stop", { session_id: "s1" })).toEqual({
    systemMessage: expect.stringContaining(POLICY),
  });
  repo.run(["build"]);
  expect(bash(repo, "touch a")).toBeUndefined();
});

test("a payload that cannot be read is refused before a call, and holds up no stop", () => {
  const repo = project();
  const unreadable = [
    "",
    "[]",
    '{"tool_name":"Bash"',
    "{}",
    claudeCall(repo, "Bash", { cmd: "ls" }),
    claudeCall(repo, "Write", null),
  ];
  for (const payload of unreadable)
    expect(hook(repo, "claude", "before", payload).hookSpecificOutput).toMatchObject({
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringContaining("cannot read the hook's payload"),
    });
  expect(hook(repo, "codex", "stop", "")).toEqual({ systemMessage: expect.any(String) });
});

test("a large file is judged, and a payload past the limit is refused", () => {
  const repo = project();
  const write = (megabytes) =>
    useTool(repo, "Write", { file_path: repo.path("a"), content: "é}".repeat(megabytes * 350_000) });
  expect(write(2)).toBeUndefined();
  expect(write(33).permissionDecisionReason).toContain("larger than 32 MB");
});

test("the answer comes although the runner never closes the pipe", async () => {
  const repo = project();
  const child = spawn(process.execPath, [repo.path(".harness/guard.cjs"), "claude", "before"], { env: repo.env });
  child.stdin.write(JSON.stringify(claudeCall(repo, "Bash", { command: "pip install x" })));
  expect(await text(child.stdout)).toContain('"deny"');
});

test("a state folder that cannot be written changes no verdict", () => {
  const repo = project();
  repo.write({ ".git/harness-spec/x": "" });
  repo.write({ ".git/harness-spec": null });
  repo.write({ ".git/harness-spec": "a file" });
  expect(bash(repo, "pip install x").permissionDecisionReason).toContain("Use uv add.");
  expect(bash(repo, "ls")).toBeUndefined();
});

test("kept bytecode is used again, and is replaced when it is damaged or another guard's", () => {
  const repo = project();
  const cache = repo.path(".git/harness-spec/guard.bytecode");
  /** Whether the guard wrote the cache anew, given these bytes in it. */
  const replaces = (bytes) => {
    fs.writeFileSync(cache, bytes);
    fs.utimesSync(cache, 0, 0);
    expect(bash(repo, "pip install x").permissionDecision).toBe("deny");
    return fs.statSync(cache).mtimeMs > 0;
  };
  bash(repo, "ls");
  const whole = fs.readFileSync(cache);
  const flipped = (at) => whole.map((byte, index) => (index === at ? ~byte : byte));
  expect(replaces(whole)).toBe(false);
  const stampAlone = whole.subarray(0, whole.indexOf("\n") + 1);
  for (const damaged of ["", stampAlone, whole.subarray(0, 5001), flipped(0), flipped(90_000)])
    expect(replaces(damaged)).toBe(true);
});
