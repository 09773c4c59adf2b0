import type { Model } from "../model/model.ts";
import type { Rule } from "../specs/kind.ts";
import { maskAll } from "../util/mask.ts";
import { reportProgress } from "../util/progress.ts";
import { History, recentCommits } from "./history.ts";
import { violationsToday } from "./judging.ts";
import { commandsOfRepository } from "./known-commands.ts";
import { Project } from "./project.ts";
import {
  type Answer,
  type KnownCommand,
  type Proof,
  proofOf,
  type ReplayedCalls,
  type StarterChecks,
} from "./proof.ts";
import { commands } from "./questions/commands.ts";
import { commits } from "./questions/commits.ts";
import { examples } from "./questions/examples.ts";
import { mistake } from "./questions/mistake.ts";
import { occurrence } from "./questions/occurrence.ts";
import { reminder } from "./questions/reminder.ts";
import { scope } from "./questions/scope.ts";
import { steps } from "./questions/steps.ts";
import { testFiles } from "./questions/test-files.ts";
import { today } from "./questions/today.ts";
import { transcripts } from "./questions/transcripts.ts";
import { wording } from "./questions/wording.ts";
import { replay } from "./replay.ts";
import { type Question, trialOf } from "./trial.ts";

export interface ProofOptions {
  /** Evidence beside the commands of the docs, tasks and CI. */
  commands?: KnownCommand[];
  /** What transcripts show of each rule, by its file. */
  calls?: ReadonlyMap<string, ReplayedCalls>;
  /** How many recent commits to replay. The default is 200. */
  commits?: number;
  starter?: StarterChecks;
}

const RECENT_COMMITS = 200;
const QUESTIONS: Question[] = [
  examples,
  scope,
  testFiles,
  wording,
  occurrence,
  today,
  commits,
  commands,
  mistake,
  reminder,
  steps,
];

/** A proof for each rule, in their order. The rules need not be on disk. Nothing of the repository is run. */
export async function proveRules(model: Model, rules: readonly Rule[], options: ProofOptions = {}): Promise<Proof[]> {
  if (!rules.length) return [];
  const { view } = model;
  const history = new History(view, recentCommits(view.repo, options.commits ?? RECENT_COMMITS));
  const project = new Project(
    model,
    history,
    [...(await commandsOfRepository(model)), ...(options.commands ?? [])],
    options.starter,
  );
  const broken = await violationsToday(rules, history);
  const stops = await replay(rules, history, broken);
  const proofs: Proof[] = [];
  for (const rule of rules) {
    reportProgress("specs", proofs.length, rules.length);
    const trial = await trialOf(rule, project, broken.get(rule), stops.get(rule));
    const answers: Answer[] = [];
    for (const question of QUESTIONS) answers.push(await question(trial));
    answers.push(transcripts(trial, options.calls?.get(rule.file)));
    proofs.push(proofOf(rule.file, answers));
  }
  return maskAll(proofs);
}
