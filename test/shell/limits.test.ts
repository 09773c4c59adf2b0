import { expect, test } from "vitest";
import { judgeInTime } from "../../src/policy/deadline.ts";
import { pathMatcher } from "../../src/policy/globs.ts";
import { decisionOn, line, PLACE, verdictOn } from "./support.ts";

test("a heredoc of a megabyte is data, and what follows it is still judged", () => {
  const heredoc = `cat > notes.md <<'EOF'\n${"never run `git push --force` here\n".repeat(32_000)}EOF\n`;
  expect(decisionOn(heredoc)).toBe("pass");
  expect(decisionOn(`${heredoc}git push --force`)).toBe("deny");
});

test.each([
  ["4,000,000 characters", `echo ${"a".repeat(4_000_000)}`],
  ["64 levels of nesting", `${"( ".repeat(300)}ls${" )".repeat(300)}`],
  ["64 levels of nesting", `${"sudo ".repeat(100)}ls`],
  ["64 levels of nesting", `again='eval "$again"'; eval "$again"`],
  ["64 levels of nesting", "$(".repeat(500_000)],
  ["64 levels of nesting", `${"cat <(".repeat(100_000)}ls${")".repeat(100_000)}`],
  ["20,000 commands", "pwd;".repeat(20_001)],
  ["200,000 words", `echo ${"{a,b}".repeat(30)}`],
  ["1,024 brace alternatives", `echo {${Array.from({ length: 1100 }, (_, index) => index)}}`],
  ["32,000,000 characters after expansion", `a=xx;${"a=$a$a;".repeat(60)}`],
  ["10,000 file accesses", `touch ${"a ".repeat(10_001)}`],
])("refuses a call with more than %s, and says so", (limit, command) => {
  expect(verdictOn(command, []).hits).toMatchObject([
    { rule: { id: "harness-limits", level: "deny" }, source: `more than ${limit}` },
  ]);
});

test("a call that takes too long to judge is refused like one past any other limit", () => {
  const call = { kind: "shell", command: `cat ${"<<a ".repeat(250_000)}` };
  expect(judgeInTime(call, [], PLACE, 0.01).hits).toMatchObject([
    { rule: { id: "harness-limits", level: "deny" }, source: expect.stringContaining("seconds of work") },
  ]);
});

test("a function that calls itself is judged once", () => {
  expect(decisionOn("retry() { npm test || retry; }; retry")).toBe("pass");
  expect(decisionOn("retry() { git push -f || retry; }; retry")).toBe("deny");
});

test("patterns and globs that would make a regular expression backtrack still get an answer", () => {
  const stars = `${"*a".repeat(40)}*b*`;
  const policy = [line("stars", { kind: "command", deny: [`tool ${stars}`] })];
  expect(decisionOn(`tool ${"a".repeat(5000)}`, policy)).toBe("pass");
  expect(decisionOn(`tool ${"a".repeat(5000)}b`, policy)).toBe("deny");
  expect(pathMatcher([`${"**/a/".repeat(30)}${stars}`])(`${"a/".repeat(200)}${"a".repeat(200)}`)).toBe(false);
});
