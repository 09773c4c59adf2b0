import { instructionKind } from "../../markdown/file-names.ts";
import { matchesPattern } from "../../policy/patterns.ts";
import { refusal } from "../proof.ts";
import { textsAt } from "../targets.ts";
import type { Question } from "../trial.ts";

/** What an agent runs in any conversation. `rm -rf` and `git commit --amend` are not among these. */
const EVERYDAY = `git status; git diff; git log; git show; git add x; git commit -m x; git push; git pull; git branch
  ls; cd x; pwd; cat x; head x; tail x; wc x; echo x; grep x; grep -r x; rg x; find x; sed -n x; awk x; diff x y
  rm x; cp x y; mv x y; mkdir x; touch x; node x; python x; bash x; sh x; npx x; npm run x; pnpm run x; yarn run x
  bun run x; uv run x; make x; go x; cargo x`;

/** Does a reminder earn its place? One that comes up all the time is read by nobody. */
export const reminder: Question = ({ rule, project, commands }) => {
  if (rule.kind !== "remind") return {};
  const { imports } = project.model;
  const everyday = commands.filter((pattern) => project.runsOf(EVERYDAY).some((run) => matchesPattern(pattern, run)));
  const isInstructions = (path: string) => imports.has(path) || instructionKind(path) !== undefined;
  const alwaysRead = textsAt(rule, "files").filter((glob) => {
    const matched = project.files.matching([glob]);
    // A folder may hold an instruction file among its code.
    return matched.length
      ? matched.every(isInstructions) || matched.some((path) => isInstructions(path) && !path.includes("/"))
      : isInstructions(glob);
  });
  return {
    objections: [
      ...everyday.map((pattern) =>
        refusal(
          `\`${pattern}\` is an everyday command, so the reminder would come up all the time. Name the form that goes wrong.`,
        ),
      ),
      ...alwaysRead.map((glob) =>
        refusal(
          `\`${glob}\` covers an instruction file, which an agent reads whatever its task. Name the files in which the mistake is made.`,
        ),
      ),
    ],
  };
};
