import { ASSIGNMENT, matchesPattern, patternWords, pipeStages } from "../policy/patterns.ts";
import { readCommand } from "../shell/command.ts";
import { lookUp } from "../shell/program.ts";
import { programs } from "../shell/programs/programs.ts";
import { unique } from "../util/collections.ts";
import type { Project } from "./project.ts";
import { PLACEHOLDER } from "./targets.ts";
import type { Trial } from "./trial.ts";

/** How many plain words after a program may be subcommands that the guard does not know, as in `gh pr merge`. */
const SUBCOMMANDS = 2;
const TASK_RUNNER = /^(?:make|just|(?:p?npm|yarn|bun) run)$/;

const isKnownToGuard = (name: string): boolean => name.includes("*") || lookUp(programs, name) !== undefined;

/** A doc may put anything in backticks, so docs show a program only by two uses besides the rule's own source. */
function isProgram(name: string, { project, mentions }: Trial): boolean {
  const isSource = (where: string) => mentions.some(({ file, line }) => where === `${file}:${line}`);
  const uses = project.runs().filter(({ run }) => run.name === name);
  return (
    isKnownToGuard(name) ||
    project.isDependency(name) ||
    uses.some(({ use }) => use !== "advised") ||
    uses.filter(({ where }) => !isSource(where)).length > 1 ||
    project.files.hasFileNamed(name)
  );
}

/** Git lists its own commands. Any other is an extension, which the repository then uses or warns of. */
function isGitCommand(name: string, project: Project): boolean {
  const own = project.gitCommands();
  const written = `git ${name}`;
  return (
    !own ||
    [...own, "lfs", "filter-repo"].includes(name) ||
    project.occurs(written) ||
    project.sentences().holding(written).length > 0
  );
}

function isRealOperand(operand: string, project: Project): boolean {
  const isGeneral = /^[.~/]|^\d+$|^(?:origin|upstream|main|master|HEAD)$/.test(operand);
  return isGeneral || isKnownToGuard(operand) || project.view.kind(operand) !== undefined || project.occurs(operand);
}

/** The lessons that a rule cites say that this very command was run more than once. A wrong name exists nowhere else. */
function isRepeatedMistake(pattern: string, { rule, project }: Trial): boolean {
  const telling = unique(rule.from)
    .flatMap((name) => project.entriesByName().get(name) ?? [])
    .filter(({ kind, title, text }) => kind !== "decision" && `${title} ${text}`.includes(`\`${pattern}\``));
  return telling.length > 1 || telling.some(({ occurrences }) => occurrences > 1);
}

/** Why a command pattern is unlikely ever to match. Nothing if it is plausible. */
export function whyCommandIsUnseen(pattern: string, trial: Trial): string | undefined {
  const { project } = trial;
  const written = patternWords(pipeStages(pattern)[0] ?? "");
  const start = written.findIndex((word) => !ASSIGNMENT.test(word));
  const isRun = project.runs().some(({ run, use }) => use !== "advised" && matchesPattern(pattern, run));
  if (start < 0 || isRun || isRepeatedMistake(pattern, trial)) return undefined;

  const { command, own } = readCommand(written.slice(start));
  const { program, name } = command;
  const subcommands = command.operands.slice(0, own.depth);
  const operands = command.operands.slice(own.depth).filter((operand) => !/[*=]/.test(operand));
  // One word occurs in any comment. A program with its argument, as in a Dockerfile, is a command.
  const isInCode = operands.length > 0 && project.occurs(`${name} ${operands[0]}`, "command");
  if (!isKnownToGuard(program) && !isProgram(name, trial) && !isInCode && !project.occurs(name, "tool"))
    return `\`${name}\` is no program that the guard knows, and the repository does not use it`;

  // `pnpm jest` starts a dependency's program.
  const [task] = TASK_RUNNER.test([program, ...subcommands].join(" ")) ? operands : [];
  if (task && !project.tasks().some((one) => one.name === task) && !isProgram(task, trial))
    return `the repository has no task named \`${task}\``;

  const [action] = command.operands;
  if (program === "git" && action && /^[a-z-]+$/.test(action) && !isGitCommand(action, project))
    return `git has no command \`${action}\``;

  const isSubcommand = (operand: string, at: number) => own.depth + at < SUBCOMMANDS && /^[a-z][a-z:-]*$/.test(operand);
  const stray = operands.find(
    (operand, at) => PLACEHOLDER.test(operand) || !(isSubcommand(operand, at) || isRealOperand(operand, project)),
  );
  if (stray) return `\`${stray}\` looks like a value from an example. Leave it out, or write *`;
  const isPhrase = !isKnownToGuard(program) && operands.length > SUBCOMMANDS && !project.occurs(pattern);
  return isPhrase ? `\`${pattern}\` reads like a phrase, and nothing in the repository runs it` : undefined;
}
