import type { FileEdit } from "../../repo/write.ts";
import { runners } from "../../runners/runners.ts";
import { SIGNATURE, sameButForLayout } from "../blocks.ts";
import type { Generator } from "../generator.ts";

const SKILL = `---
name: record-lesson
description: Record a lesson after a mistake, a correction or a trap in the code, and turn one that repeats into an enforced rule.
---

# Record a lesson

<!-- ${SIGNATURE}. Delete this line to keep your own version. -->

Use the \`harness-spec\` that is installed: \`node_modules/.bin/harness-spec\` if
the project has it, else the one on the PATH. Do not download it.

1. Record what went wrong, and what to do next time. Put the commands and paths
   concerned in backticks, since rules are made from them.

   \`\`\`sh
   harness-spec new lesson --title 'The mistake' --prevention 'What to do'
   \`\`\`

   Use \`new footgun\` for a trap in the code and \`new decision\` for a choice.
   If it finds the same mistake already recorded, record a recurrence as it says.

2. When a mistake has happened twice, run \`harness-spec graduate\`. It shows the
   rule that it would write, and changes nothing.

3. Show that rule to the person. If they agree, run
   \`harness-spec graduate --write\`, and commit the spec with what it built.

To write a rule by hand, start from \`harness-spec new spec\`, give it a blocked
and an allowed example, and run \`harness-spec build\`. Never weaken a rule to get
past it: ask the person.
`;

/** The skill that teaches the loop, once in each folder that a selected runner reads. */
export const lessonSkill: Generator = ({ runners: selected, read }) => {
  const wanted = new Set(runners.filter(({ name }) => selected.includes(name)).map(({ skillFolder }) => skillFolder));
  const others = new Set(runners.map(({ skillFolder }) => skillFolder).filter((folder) => !wanted.has(folder)));
  // Removals come first, because one skills folder is often a link to another.
  const edits = [...others, ...wanted].flatMap((folder): FileEdit[] => {
    const path = `${folder}/record-lesson/SKILL.md`;
    const existing = read(path);
    if (existing !== undefined && !existing.includes(SIGNATURE)) return [];
    if (!wanted.has(folder)) return [{ path, content: null }];
    return [{ path, content: existing && sameButForLayout(existing, SKILL) ? existing : SKILL }];
  });
  return { edits, notes: [] };
};
