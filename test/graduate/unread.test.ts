import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";

test("a lesson file that cannot be read is named, hides no other, and fails --check", () => {
  const lesson = "## 2026-01-05 - Seeds ran twice\n**Prevention:** Check first.\n";
  const project = scratch({ "lessons/a.md": Buffer.from(`\uFEFF${lesson}`, "utf16le"), "lessons/b.md": lesson });
  expect(project.run(["graduate"])).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^lessons\/a\.md was not searched.*UTF-16/),
  });
  expect(project.json(["graduate", "--check"])).toMatchObject({
    code: 1,
    entries: 1,
    unread: [{ file: "lessons/a.md" }],
  });
});
