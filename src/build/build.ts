import { loadConfig } from "../model/config.ts";
import type { Finding } from "../model/finding.ts";
import { loadModel, type Model } from "../model/model.ts";
import type { Repo } from "../repo/repo.ts";
import { workTreeView } from "../repo/stores.ts";
import type { RepoView } from "../repo/view.ts";
import { applyWrites, type PlannedWrite } from "../repo/write.ts";
import { kindNamed } from "../rules/kinds.ts";
import { loadRules } from "../rules/load.ts";
import { failedExamples } from "../rules/prove.ts";
import { Draft } from "./draft.ts";
import type { BuildContext } from "./generator.ts";
import { generators } from "./generators.ts";

export interface PlanOptions {
  /** `false` does not run the specs' examples. */
  prove?: boolean;
  /** Plans the removal of everything generated. */
  remove?: boolean;
  /** The view's model, where the caller has already loaded it. */
  model?: Model;
}

export interface BuildPlan {
  /** Empty when a spec is invalid or fails its examples. */
  writes: PlannedWrite[];
  findings: Finding[];
  notes: string[];
  runners: string[];
}

const isError = ({ severity }: Finding) => severity === "error";

/** What `build` would do to the work tree or the index. Writes nothing. */
export async function planBuild(view: RepoView, options: PlanOptions = {}): Promise<BuildPlan> {
  const { prove = true, remove: removing = false } = options;
  const config = options.model?.config ?? loadConfig(view);
  const model = options.model ?? (await loadModel(view, config));
  const { rules, problems: findings } = removing ? { rules: [], problems: [] } : await loadRules(view, config);
  // A pack's examples are proven by this package's own tests.
  if (prove) for (const rule of rules) if (!rule.pack) findings.push(...(await failedExamples(rule)));
  const runners = removing ? [] : (config.runners ?? []);
  if (findings.some(isError)) return { writes: [], findings, notes: [], runners };

  const draft = new Draft(view);
  const policy = rules.flatMap((rule) => kindNamed(rule.kind)?.compile?.(rule) ?? []);
  const read = (path: string) => draft.read(path);
  const context: BuildContext = { repo: view.repo, view, config, model, rules, policy, runners, removing, read };
  const notes: string[] = [];
  for (const generate of generators) {
    const generated = await generate(context);
    for (const edit of generated.edits) draft.edit(edit);
    notes.push(...generated.notes);
    findings.push(...(generated.findings ?? []));
  }
  return { writes: findings.some(isError) ? [] : draft.writes, findings, notes, runners };
}

/** Proves the specs, then writes what they generate. With `check`, writes nothing. */
export async function build(repo: Repo, options: { check?: boolean; remove?: boolean } = {}): Promise<BuildPlan> {
  const plan = await planBuild(workTreeView(repo), { remove: options.remove });
  if (!options.check) applyWrites(repo, plan.writes);
  return plan;
}
