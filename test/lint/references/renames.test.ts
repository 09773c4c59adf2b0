import { describe, expect, it } from "vitest";
import { scratch } from "../../support/scratch.ts";
import { fence, findings, sources, verdicts } from "./support.ts";

const HEADER = Array.from({ length: 12 }, (_, line) => `# licence, line ${line}\n`).join("");

const SETTLED = [
  ["staged", (project) => project.git("add", "-A"), { staged: true }],
  ["unstaged", () => {}, { base: "HEAD" }],
  ["committed", (project) => project.commit(), {}],
];

describe.each(SETTLED)("--fix, when the change is %s,", (_, settle, scope) => {
  async function fixed(text, before, changes) {
    const project = scratch({ ...sources("app/main.py"), ...before, "AGENTS.md": text });
    project.write(changes);
    settle(project);
    const left = await findings(project, { ...scope, fix: true });
    return { text: project.read("AGENTS.md"), left };
  }

  it.each([
    ["empty", "", "", {}],
    ["blank", "\n", "\n", {}],
    ["shared with a file that stays", "pass\n", "pass\n", { "app/other.py": "pass\n" }],
    ["alike only in a header that others have", `${HEADER}a\n`, `${HEADER}b\n`, { "app/pay/c.py": `${HEADER}c\n` }],
  ])("takes no rename from content that is %s", async (_, old, now, others) => {
    const text = "Billing is in `app/pay/mod.py`.\n";
    const result = await fixed(
      text,
      { "app/pay/mod.py": old, ...others },
      { "app/pay/mod.py": null, "tests/new.py": now },
    );
    expect(result.text).toBe(text);
    expect(result.left).toMatchObject([{ text: "app/pay/mod.py", message: expect.not.stringContaining("is now at") }]);
  });

  it("takes no rename where two new files have the content", async () => {
    const text = "Billing is in `app/pay.py`.\n";
    const changes = { "app/pay.py": null, "app/b.py": "one\n", "app/c.py": "one\n" };
    expect((await fixed(text, { "app/pay.py": "one\n" }, changes)).text).toBe(text);
  });

  it("takes no folder's move from an empty file", async () => {
    const text = "Billing is in `app/pay/`.\n";
    const changes = { "app/pay/__init__.py": null, "tests/search/__init__.py": "" };
    expect((await fixed(text, { "app/pay/__init__.py": "" }, changes)).text).toBe(text);
  });

  const MOVE = [{ "app/ui/a.py": "one\n" }, { "app/ui/a.py": null, "app/kit/a.py": "one\n" }];

  it.each([
    "The `app/ui/a.py` → `app/kit/a.py` step left one import behind.\n",
    "`app/ui/` is called `app/kit/` today.\n",
    "| Old | New |\n|---|---|\n| `app/ui/a.py` | `app/kit/a.py` |\n",
    fence("sh", "git mv app/ui/a.py app/kit/a.py"),
  ])("neither reports nor rewrites %s", async (text) => {
    expect(await fixed(text, ...MOVE)).toEqual({ text, left: [] });
  });

  it.each(["We moved the parser out of `app/ui/a.py` in March.\n", "The parser was formerly in `app/ui/a.py`.\n"])(
    "leaves %s",
    async (text) => expect((await fixed(text, ...MOVE)).text).toBe(text),
  );

  it("still mends the next sentence", async () => {
    const told = "`app/ui/a.py` is called `app/kit/a.py` today.";
    const { text } = await fixed(`Start at \`app/ui/a.py\`. ${told}\n`, ...MOVE);
    expect(text).toBe(`Start at \`app/kit/a.py\`. ${told}\n`);
  });
});

it("follows an empty file whose whole folder moved", async () => {
  const empty = { "app/pay/__init__.py": "", "app/tax/__init__.py": "" };
  const text = "See `app/pay/__init__.py` and `app/tax/__init__.py`.\n";
  const project = scratch({ ...sources("app/pay/card.py", "app/tax/vat.py"), ...empty, "AGENTS.md": text });
  project.git("mv", "app/pay", "app/wallet");
  project.git("mv", "app/tax", "app/duty");
  expect(await verdicts(project, { staged: true, fix: true })).toEqual([]);
  expect(project.read("AGENTS.md")).toBe("See `app/wallet/__init__.py` and `app/duty/__init__.py`.\n");
});

it("follows a file that was edited as it moved", async () => {
  const project = scratch({ "app/a.py": `${HEADER}a\n`, "app/b.py": "b\n", "AGENTS.md": "See `app/a.py`.\n" });
  project.write({ "app/a.py": null, "app/c.py": `${HEADER}c\n` });
  project.commit();
  await findings(project, { fix: true });
  expect(project.read("AGENTS.md")).toBe("See `app/c.py`.\n");
});

it("follows a committed rename that stands after hundreds of other broken references", async () => {
  const others = Array.from({ length: 300 }, (_, at) => `See [page ${at}](docs/page-${at}.md).\n\n`).join("");
  const project = scratch({ ...sources("app/pay.py"), "AGENTS.md": `${others}Billing is in \`app/pay.py\`.\n` });
  project.git("mv", "app/pay.py", "app/wallet.py");
  project.commit();
  await findings(project, { fix: true });
  expect(project.read("AGENTS.md")).toBe(`${others}Billing is in \`app/wallet.py\`.\n`);
});
