import { expect, inject, test } from "vitest";
import { consumer } from "./consumer.ts";

const GUARD = ".harness/guard.cjs";
const WORKFLOW = ".github/workflows/harness-spec.yml";

function builtBy(release) {
  const user = consumer();
  user.install(inject(release), "--save-dev");
  user.cli("graduate --write");
  user.commit();
  return user;
}

test("an older guard keeps working, and is only a warning until a spec changes or a build replaces it", () => {
  const user = builtBy("tarball");
  const pin = `actions/checkout@${"a".repeat(40)} # v99.0.0`;
  user.write({ [WORKFLOW]: user.read(WORKFLOW).replace(/actions\/checkout@.*/, pin) });
  user.install(inject("laterTarball"), "--save-dev");

  const warning = expect.objectContaining({ rule: "stale-build", file: GUARD, severity: "warning" });
  expect(user.findings("build --check")).toContainEqual(warning);
  expect(user.findings("lint")).toContainEqual(warning);
  expect(user.refuses("npm install")).toBe(true);

  user.write({ "specs/no-yarn.md": "---\nrule: command\ndeny: [yarn]\n---\n\n# No yarn\n\nUse pnpm.\n" });
  user.cli("build --check", 1);
  user.cli("build");
  expect(user.read(GUARD).split("\n")[0]).toContain("99.0.0");
  expect(user.read(WORKFLOW)).toContain(pin);
  expect(user.findings("build --check")).toEqual([]);
});

test("an older CLI keeps a newer guard, which enforces the policy that it writes", () => {
  const user = builtBy("laterTarball");
  const guard = user.read(GUARD);
  user.install(inject("tarball"), "--save-dev");
  user.cli("build --check");

  user.write({ "specs/no-yarn.md": "---\nrule: command\ndeny: [yarn]\n---\n\n# No yarn\n\nUse pnpm.\n" });
  expect(user.cli("build")).toContain("Kept the guard from harness-spec 99.0.0");
  expect([user.read(GUARD) === guard, user.refuses("yarn add dayjs")]).toEqual([true, true]);
});
