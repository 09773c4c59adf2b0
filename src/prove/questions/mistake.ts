import type { Entry } from "../../markdown/entries/entry.ts";
import { placeOfName } from "../../model/source-names.ts";
import { pathMatcher } from "../../policy/globs.ts";
import { kindNamed } from "../../specs/kinds.ts";
import { type Commit, commitNamed, History, reversed } from "../history.ts";
import { excerpt, violationsIn } from "../judging.ts";
import { doubt, type Evidence, type Objection } from "../proof.ts";
import { textsAt } from "../targets.ts";
import { matchIn, type Question, type Trial } from "../trial.ts";

function lessonsOf({ rule, project }: Trial): Entry[] {
  const entries = rule.from.flatMap((name) => placeOfName(project.model, name)?.entry ?? []);
  return entries.filter(({ kind }) => kind !== "decision");
}

/** To undo a fix is to make the mistake again. So the rule must fire on that, and not on the fix itself. */
async function tellsApart({ rule, project }: Trial, fix: Commit): Promise<{ before: boolean; after: boolean }> {
  if (rule.kind === "remind") {
    const isTrigger = pathMatcher(textsAt(rule, "files"));
    return { before: fix.files.some(({ oldPath }) => isTrigger(oldPath)), after: false };
  }
  const history = new History(project.view, [fix]);
  const firesOn = async (commit: Commit) => (await violationsIn([rule], history.changeOf(commit))).size > 0;
  return { before: await firesOn(reversed(fix)), after: await firesOn(fix) };
}

function missedCommands(trial: Trial): Objection[] {
  const mistakes = trial.commands.length ? trial.project.commands.filter(({ use }) => use === "mistake") : [];
  const isOwn = ({ where }: { where: string }) => trial.rule.from.includes(where);
  const missed = mistakes.find((known) => isOwn(known) && !matchIn(trial, known.command));
  return missed ? [doubt(`It would not have caught \`${excerpt(missed.command)}\` (${missed.where}).`)] : [];
}

/** Would it have caught the mistake? */
export const mistake: Question = async (trial) => {
  const { rule, project, reach } = trial;
  const objections = missedCommands(trial);
  const leavesTrace = reach || rule.kind === "file" || (rule.kind === "remind" && textsAt(rule, "files").length > 0);
  const fixes: NonNullable<Evidence["fixes"]> = [];
  for (const [{ file, slug, line }, { commit, subject, found, files }] of project
    .fixCommits()
    .among(leavesTrace ? lessonsOf(trial) : [])) {
    const { before, after } = await tellsApart(trial, commitNamed(project.view.repo, commit) as Commit);
    // A lesson is often committed with other work. That is its fix only if it changes files that the rule reads.
    if (
      !before &&
      !after &&
      found === "added-with" &&
      !kindNamed(rule.kind)?.reach?.(rule, project.view, files)?.read.length
    )
      continue;
    fixes.push({ from: `${file}#${slug}`, commit, subject: excerpt(subject), caught: before && !after });
    const fix = `${commit.slice(0, 7)}, the fix of ${file}:${line}`;
    if (after) objections.push(doubt(`It fires on ${fix}. It may forbid the cure and not the mistake.`));
    else if (!before)
      objections.push(doubt(`It would not have caught the mistake: it does not fire on the code before ${fix}.`));
  }
  return { evidence: fixes.length ? { fixes } : undefined, objections };
};
