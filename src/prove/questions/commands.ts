import { bansOf, hasRequiredForm, showingRequiredForm } from "../backing.ts";
import { excerpt, SAMPLES } from "../judging.ts";
import { doubt, type KnownCommand, type Objection, refusal } from "../proof.ts";
import type { Sentence } from "../sentences.ts";
import { matchIn, type Question, type Trial } from "../trial.ts";

/** A rule may stop this share of the commands that agents ran, or fewer than this count, without a doubt. */
const OBSERVED = { share: 1 / 20, count: 3 };
/** An instruction outweighs a guide for people, but not one that is full of the command. */
const MANY_IN_GUIDES = 5;
/** A README tells the product's users how to get it, which is no advice for work on it. */
const FOR_USERS = /^readme|\/readme|install/i;
const GETS_A_PACKAGE = /\b(?:install|add|i|get) +(?:-\S+ +)*["'@\w]|^(?:npx|uvx|bunx|curl) /;

const fileOf = ({ where }: KnownCommand): string => where.replace(/:\d+$/, "");

/** Whether a doc names a command without advising it: to forbid it, to say what it needs, or as a family such as `db:*`. */
function isOnlyNamed(trial: Trial, known: KnownCommand): boolean {
  const line = Number(/:(\d+)$/.exec(known.where)?.[1]);
  const isThere = (text: Sentence) => text.file === fileOf(known) && text.line <= line && line <= text.endLine;
  if (trial.mentions.some((mention) => isThere(mention) && mention.says === "forbids")) return true;
  const requiring = known.use === "advised" ? showingRequiredForm(trial) : [];
  return requiring.some(isThere) || (requiring.length > 0 && /:\*?$/.test(known.command));
}

function againstAdvice(trial: Trial, stopped: KnownCommand[]): Objection[] {
  const { rule, project, commands } = trial;
  const [ban] = bansOf(trial).bans;
  const isBacked = ban !== undefined || hasRequiredForm(trial);
  const isForAgents = (known: KnownCommand) =>
    project.model.imports.has(fileOf(known)) || !project.model.roles.has(fileOf(known));
  const advised = stopped.filter(({ use }) => use === "advised");
  const [told] = [...advised.filter(isForAgents), ...(ban && advised.length < MANY_IN_GUIDES ? [] : advised)];
  if (told) {
    const clash = `${told.where} tells people to run \`${told.command}\``;
    // A rule that only asks or warns forbids nothing, and the docs may well ask for that.
    if (rule.level !== "deny") return ban ? [] : [doubt(`It would interrupt ordinary work: ${clash}.`)];
    if (ban)
      return [
        doubt(
          `The docs disagree: ${ban.file}:${ban.line} forbids \`${ban.term}\`, but ${clash}. Add an exception, or mend the docs.`,
        ),
      ];
    if (isBacked)
      return [
        doubt(`The instructions show the form that it allows, but ${clash}. Add an exception, or mend the docs.`),
      ];
    const isForUsers = advised.every((known) => FOR_USERS.test(fileOf(known)) && GETS_A_PACKAGE.test(known.command));
    // A guide is for people, so it does not outweigh an instruction that the rule cites.
    const isCertain = isForAgents(told) || (commands.length > 0 && !isForUsers && !rule.from.length);
    return [(isCertain ? refusal : doubt)(`It forbids what the repository asks for: ${clash}.`)];
  }
  // The guard never sees what a task or CI runs, and scripts are how guarded files get written.
  const automated =
    commands.length && !isBacked && rule.level === "deny" && stopped.find(({ use }) => use === "automated");
  return automated
    ? [
        doubt(
          `${automated.where} runs \`${automated.command}\`, and no instruction forbids it. Check that an agent never needs it.`,
        ),
      ]
    : [];
}

function againstAgents({ project }: Trial, stopped: KnownCommand[]): Objection[] {
  const [count = 0, of = 0] = [stopped, project.commands].map(
    (list) => list.filter(({ use }) => use === "observed").length,
  );
  const isMany = count >= OBSERVED.count && count > of * OBSERVED.share;
  return isMany ? [doubt(`It would have fired on ${count} of the ${of} commands that agents ran.`)] : [];
}

/** Whom would it have stopped? The commands of the docs, tasks and CI, and any that the caller handed in. */
export const commands: Question = (trial) => {
  const { rule, project, lines, guarded } = trial;
  if (lines.every(({ kind }) => kind === "delegated" || kind === "reserved")) return {};
  const stopped = project.commands.flatMap((known) => {
    const match = matchIn(trial, known.command, known.where);
    return match && !isOnlyNamed(trial, known) ? [{ ...known, command: excerpt(match.source) }] : [];
  });
  const isBan = rule.kind === "command" || guarded.write.length + guarded.read.length > 0;
  return {
    evidence: {
      commands: { stopped: stopped.length, of: project.commands.length, samples: stopped.slice(0, SAMPLES) },
    },
    objections: [...(isBan ? againstAdvice(trial, stopped) : []), ...againstAgents(trial, stopped)],
  };
};
