import { commitView } from "../../repo/stores.ts";
import type { Run } from "../../shell/effects.ts";
import { below } from "../../shell/paths.ts";
import { stepsOf } from "../../specs/verify/verify.ts";
import { wordSet } from "../../util/wording.ts";
import { excerpt } from "../judging.ts";
import type { Project } from "../project.ts";
import { doubt, refusal } from "../proof.ts";
import { quoted } from "../targets.ts";
import type { Question, Trial } from "../trial.ts";

/** Shell words that only arrange a step's other commands. */
const GLUE = wordSet("cd pushd popd env export set true false test [ echo exit");
const CHANGES_THE_WORLD = /^(?:deploy|publish|release|push|destroy|apply)(?![:-](?:check|dry|test|lint))\b/;

/** A program with its subcommand or task, which is what makes it one check and not another. */
function actionOf({ program, operands }: Run): string {
  const words = operands.filter((operand) => operand !== "run" && operand !== "exec");
  return `${program} ${/^[a-z][\w:-]*$/i.test(words[0] ?? "") ? words[0] : ""}`;
}

function isHeld(run: Run, project: Project): boolean {
  if (GLUE.has(run.program) || (run.file && project.view.kind(below(project.place.root, run.file) ?? "?"))) return true;
  const inInstructions = project
    .sentences()
    .holding(run.name)
    .filter(({ entry }) => !entry);
  const texts = [
    ...project.commands.filter(({ use }) => use === "advised" || use === "automated").map(({ command }) => command),
    ...project.tasks().map(({ call }) => call),
    ...inInstructions.flatMap(({ text }) => text.match(/(?<=`)[^`]+(?=`)/g) ?? []),
  ];
  const action = actionOf(run);
  const isSame = (other: Run) =>
    actionOf(other) === action ||
    (other.program === run.program && [other, run].some((one) => project.view.kind(one.operands[0] ?? "")));
  return texts.some((text) => project.runsOf(text).some(isSame));
}

function faultOf(step: string, project: Project, folder?: string): string | undefined {
  const runs = project.runsOf(step, folder);
  const acts = runs.some(
    ({ operands, inert }) => !inert && operands.slice(0, 2).some((word) => CHANGES_THE_WORLD.test(word)),
  );
  if (acts || project.effectsOf(step).some(({ kind }) => kind === "run-download"))
    return "is no check: it changes something outside the repository";
  // In `uv run pytest`, either the whole or the program that it starts may be what the docs name.
  const innermost = runs.filter((run) => !runs.some(({ via }) => via === run));
  const held = (run?: Run): boolean =>
    run !== undefined && (isHeld(run, project) || (run.via?.operands.includes(run.name) === true && held(run.via)));
  return innermost.every(held) ? undefined : "is not a check that the instruction files, the tasks or CI hold";
}

/** A person has accepted the steps once they are committed. */
function isAccepted({ rule, project: { view } }: Trial, steps: string[]): boolean {
  const committed = view.repo.gitDir ? commitView(view.repo, "HEAD").read(rule.file) : undefined;
  const plain = (text: string) => text.replace(/[\s"'\\]/g, "");
  return (
    committed !== undefined &&
    steps.every((step) => plain(committed).includes(plain(step))) &&
    plain(committed) === plain(view.read(rule.file) ?? "")
  );
}

/** May its steps run on people's machines? */
export const steps: Question = (trial) => {
  const { rule, project } = trial;
  const commands = stepsOf([rule]).map(({ command }) => command);
  if (!commands.length) return {};
  // Whoever ran `init` chose its checks, and a toolchain's usual one, such as `go vet`, need not be written anywhere.
  const starter = project.starter?.file === rule.file ? project.starter : undefined;
  const accepted = Boolean(rule.pack) || starter?.isUnedited || isAccepted(trial, commands);
  const faults = commands.flatMap((step) => {
    const fault = starter?.found.includes(step) ? undefined : faultOf(step, project, rule.folder);
    return fault ? [(accepted ? doubt : refusal)(`\`${excerpt(step)}\` ${fault}.`)] : [];
  });
  const proposed = doubt(
    `It runs ${quoted(commands.map(excerpt))} on the machine of everyone who works here, so a person must accept it.`,
  );
  return { objections: accepted ? faults : [...faults, proposed] };
};
