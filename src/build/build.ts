import { errorAt, type Finding } from "../markdown/finding.ts";
import { loadConfig } from "../model/config.ts";
import { loadModel, type Model } from "../model/model.ts";
import { GUARD_FILE } from "../policy/file.ts";
import { NotDownloaded } from "../repo/errors.ts";
import { exclusively } from "../repo/lock.ts";
import { withEdits } from "../repo/overlay.ts";
import type { Repo } from "../repo/repo.ts";
import { workTreeView } from "../repo/stores.ts";
import type { RepoView } from "../repo/view.ts";
import { type FileEdit, type PlannedWrite, plannedWrite } from "../repo/write.ts";
import { compilePolicy } from "../specs/compile.ts";
import { failedExamples } from "../specs/examples.ts";
import { loadRules } from "../specs/load.ts";
import { isShipped } from "../specs/names.ts";
import { reportProgress } from "../util/progress.ts";
import { applyBuild } from "./apply.ts";
import { PACKED_CLI } from "./ci/install.ts";
import type { BuildContext } from "./generator.ts";
import { generators } from "./generators.ts";
import { ignoredNotes, ignoredSpecs, unshared } from "./ignored.ts";
import { PendingFiles } from "./pending-files.ts";
import { detectRunners, noRunnerFinding } from "./select-runners.ts";
import { staleFiles } from "./stale.ts";

interface PlanOptions {
  /** `false` does not run the specs' examples. */
  prove?: boolean;
  /** Plans the removal of everything generated. */
  remove?: boolean;
  /** The view's model, where the caller has already loaded it. */
  model?: Model;
  /** Plans as if these edits had been made, and includes them. */
  edits?: readonly FileEdit[];
}

export interface BuildPlan {
  /** Empty when `findings` holds an error. */
  writes: PlannedWrite[];
  /** What stands in the way: an invalid spec, a failed example, no runner. */
  findings: Finding[];
  /** The writes as `build --check` reports them. */
  stale: Finding[];
  /** Settings of the user's that keep a runner from starting the guard. They fail a build, but do not stop it. */
  faults: Finding[];
  /** The files that git ignores, of those that are created or first get the hooks. */
  ignored: string[];
  notes: string[];
  runners: string[];
}

const isError = ({ severity }: Finding) => severity === "error";

async function gather(view: RepoView, draft: PendingFiles, options: PlanOptions) {
  const { prove = true, remove: removing = false } = options;
  const config = options.model?.config ?? loadConfig(view);
  const model = options.model ?? (await loadModel(view, config, { withoutProse: true }));
  const loaded = removing ? undefined : await loadRules(view, config, { fresh: true });
  const { rules = [], problems: findings = [], packs = [], packages = [] } = loaded ?? {};
  const unproven = prove ? rules.filter((rule) => !isShipped(rule)) : [];
  for (const [done, rule] of unproven.entries()) {
    reportProgress("specs", done, unproven.length);
    findings.push(...(await failedExamples(rule)));
  }
  const runners = removing ? [] : (config.runners ?? detectRunners(view));
  if (!removing && !config.runners && !runners.length) findings.push(noRunnerFinding());
  if (!removing) findings.push(...ignoredSpecs(view, packages));
  // What is built from half the specs and entries would drop the other half.
  for (const { path, problems } of model.docs) {
    const bytes = problems.length && view.bytes(path, 1);
    if (bytes instanceof NotDownloaded) findings.push(errorAt("unreadable-doc", path, undefined, bytes.message));
  }
  // `lint`, which plans without proving, has a rule of its own for these.
  if (prove) findings.push(...(loaded?.ignored ?? []));
  const policy = compilePolicy(rules);
  const read = (path: string) => draft.read(path);
  const context: BuildContext = {
    repo: view.repo,
    view,
    config,
    model,
    rules,
    packs,
    packages,
    policy,
    runners,
    removing,
    read,
  };
  return { context, findings };
}

/** The tarball is no text, so no generator can edit it away. */
function packedCliRemoval(view: RepoView): PlannedWrite[] {
  const before = view.read(PACKED_CLI);
  return before === undefined ? [] : [plannedWrite({ path: PACKED_CLI, content: null }, before)];
}

/** What `build` would do to the work tree or the index. Writes nothing. */
export async function planBuild(view: RepoView, options: PlanOptions = {}): Promise<BuildPlan> {
  try {
    return await planFromGenerators(view, options);
  } catch (error) {
    if (!(error instanceof NotDownloaded)) throw error;
    const findings = [errorAt("unreadable-doc", "", undefined, error.message)];
    return { writes: [], findings, faults: [], stale: [], ignored: [], notes: [], runners: [] };
  }
}

async function planFromGenerators(view: RepoView, options: PlanOptions): Promise<BuildPlan> {
  const { edits = [], remove } = options;
  const draft = new PendingFiles(view);
  const guard = draft.read(GUARD_FILE);
  for (const edit of edits) draft.edit(edit);
  const { context, findings } = await gather(withEdits(view, edits), draft, options);
  const { runners } = context;
  const plan: BuildPlan = { writes: [], findings, faults: [], stale: [], ignored: [], notes: [], runners };
  for (const [done, generate] of generators.entries()) {
    reportProgress("generators", done, generators.length);
    if (findings.some(isError)) break;
    const generated = await generate(context);
    for (const edit of generated.edits) draft.edit(edit);
    plan.notes.push(...generated.notes);
    plan.faults.push(...(generated.faults ?? []));
    findings.push(...(generated.findings ?? []));
  }
  if (findings.some(isError)) return plan;

  const writes = [...draft.writes, ...(remove ? packedCliRemoval(view) : [])];
  const ignored = view.ignored(writes.filter(({ action }) => action === "create").map(({ path }) => path));
  const newlyHooked = writes.filter(
    ({ before, content }) => before?.includes(GUARD_FILE) === false && content?.includes(GUARD_FILE),
  );
  plan.ignored = [
    ...ignored,
    ...unshared(
      view,
      newlyHooked.map(({ path }) => path),
    ),
  ];
  // An ignored file is never staged, so the index cannot lack it.
  plan.writes = view.source === "worktree" ? writes : writes.filter(({ path }) => !ignored.has(path));
  plan.stale = staleFiles(plan.writes, context.config, remove ? undefined : guard, ignored);
  return plan;
}

/** Proves the specs, then writes what they generate. With `check`, writes nothing. */
export async function build(repo: Repo, options: { check?: boolean; remove?: boolean } = {}): Promise<BuildPlan> {
  const plan = () => planBuild(workTreeView(repo), { remove: options.remove });
  if (options.check) return plan();
  return exclusively(repo, async () => {
    const planned = await plan();
    applyBuild(repo, planned.writes);
    return { ...planned, notes: [...planned.notes, ...ignoredNotes(planned.ignored)] };
  });
}
