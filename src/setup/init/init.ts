import { applyBuild } from "../../build/apply.ts";
import { planBuild } from "../../build/build.ts";
import { PACKED_CLI, sourceWord } from "../../build/ci/install.ts";
import { ignoredNotes } from "../../build/ignored.ts";
import { AGENTS_FILE } from "../../build/instructions/agents-block.ts";
import { manifestOf } from "../../build/node-project.ts";
import { LEDGER_FILE } from "../../build/settings/ledger.ts";
import { findCli } from "../../guard/delegate.ts";
import { CONFIG_FILE, type Config } from "../../model/config.ts";
import type { Finding } from "../../model/finding.ts";
import { didYouMean } from "../../model/schema.ts";
import { GUARD_FILE, POLICY_FILE } from "../../policy/file.ts";
import { HarnessError } from "../../repo/errors.ts";
import { git } from "../../repo/git.ts";
import type { Repo } from "../../repo/repo.ts";
import { applyWrites, type FileEdit, type PlannedWrite, readForEdit } from "../../repo/write.ts";
import { runners as allRunners } from "../../runners/runners.ts";
import { configText } from "./config.ts";
import { installHooks, planGitHooks } from "./git-hooks.ts";
import { unignore } from "./gitignore.ts";
import type { InitProposal } from "./proposal.ts";
import { clonedFrom, packCli } from "./source.ts";
import { agentsFile, VERIFY_SPEC, verifySpec } from "./starter-files.ts";

export const DEFAULT_RUNNERS = ["claude", "codex"];

/** The person's answers. One that is left out is the proposal's recommendation. */
export interface InitChoices {
  runners?: string[];
  /** Names from the proposal's `packs`. */
  packs?: string[];
  /** Paths from the proposal's `specs`. */
  specs?: string[];
  verify?: boolean;
  gitHooks?: boolean;
  source?: string;
}

export interface InitPlan {
  runners: string[];
  packs: string[];
  /** Whether `git init` runs first. */
  startsGit: boolean;
  /** Empty when `findings` holds an error. */
  writes: PlannedWrite[];
  hookWrites: PlannedWrite[];
  /** A hook manager's command, which runs last. */
  hookInstall?: string;
  findings: Finding[];
  notes: string[];
}

/** Fails on a runner or a source that could not work. */
export function checkChoices({ runners = [], source }: InitChoices): void {
  const names: string[] = allRunners.map(({ name }) => name);
  const unknown = runners.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new HarnessError(`Unknown runner "${unknown}". ${didYouMean(unknown, names)}`);
  if (source !== undefined) sourceWord(source);
}

function sourceFor({ model: { view, config } }: InitProposal): string | undefined {
  if (config.source || manifestOf(view)?.dependsOnUs) return config.source;
  // That hook would refuse the tarball, and with it the first commit.
  const tooLarge = view.read(".pre-commit-config.yaml")?.includes("check-added-large-files");
  return clonedFrom() ?? (tooLarge || config.ci?.workflow === false ? undefined : PACKED_CLI);
}

/** The keys that the config lacks, and those that the person gave. */
function settingsFor(proposal: InitProposal, choices: InitChoices, verifies: boolean): Config {
  const { view, config } = proposal.model;
  const offers = proposal.packs.filter(({ name, recommended }) => choices.packs?.includes(name) ?? recommended);
  const levels = Object.fromEntries(offers.flatMap(({ name, level }) => (level ? [[name, level]] : [])));
  const elsewhere = view.kind(".gitlab-ci.yml") && !view.kind(".github/workflows");
  const ci = elsewhere
    ? { workflow: false }
    : verifies && proposal.setup.length
      ? { setup: proposal.setup }
      : undefined;
  const wanted: Config = {
    runners: choices.runners ?? proposal.runners ?? DEFAULT_RUNNERS,
    packs: config.packs ?? offers.map(({ name }) => name),
    levels: Object.keys(levels).length ? { ...levels, ...config.levels } : undefined,
    source: choices.source ?? sourceFor(proposal),
    ci: ci && { ...ci, ...config.ci },
  };
  const isNews = ([key, value]: [string, unknown]) =>
    value !== undefined && JSON.stringify(value) !== JSON.stringify(config[key as keyof Config]);
  return Object.fromEntries(Object.entries(wanted).filter(isNews));
}

function installationNotes({ root }: Repo, { source }: Config, writes: PlannedWrite[]): string[] {
  const packed = `${PACKED_CLI} is a copy of this program, for CI to install. To use a git URL instead, pass --source URL#COMMIT.`;
  const how = source ? `Run: npm install --global --install-links ${sourceWord(source)}` : "Install it.";
  const missing = `harness-spec is neither in node_modules nor on the PATH, so git hooks and the guard cannot start it. ${how}`;
  return [...(writes.some(({ path }) => path === PACKED_CLI) ? [packed] : []), ...(findCli(root) ? [] : [missing])];
}

/** Everything that `init` would do. Writes nothing, and replaces no file of the project's. */
export async function planInit(proposal: InitProposal, choices: InitChoices = {}): Promise<InitPlan> {
  checkChoices(choices);
  const { model, checks } = proposal;
  const { view } = model;
  const verifies = proposal.offersVerify && choices.verify !== false;
  const settings = settingsFor(proposal, choices, verifies);
  const config = { ...model.config, ...settings };
  const newFiles: FileEdit[] = [
    { path: AGENTS_FILE, content: agentsFile(model, checks, verifies) },
    ...(verifies ? [{ path: VERIFY_SPEC, content: verifySpec(checks) }] : []),
    ...proposal.specs.filter(({ path, recommended }) => choices.specs?.includes(path) ?? recommended),
    // A stand-in, so that the plan shows the tarball and the workflow counts on it.
    ...(config.source === PACKED_CLI ? [{ path: PACKED_CLI, content: "" }] : []),
  ].filter(({ path }) => !view.bytes(path));
  const generated = config.runners?.length ? [GUARD_FILE, POLICY_FILE, LEDGER_FILE] : [];
  const essential = [CONFIG_FILE, ...generated, ...newFiles.map(({ path }) => path)];
  // The config goes last, so that a run that was killed makes the same offers again.
  const edits = [
    ...unignore(view, essential),
    ...newFiles,
    { path: CONFIG_FILE, content: configText(readForEdit(view.repo, CONFIG_FILE), settings) },
  ];
  const { writes, findings, notes, runners, ignored } = await planBuild(view, { edits });
  const hooks = choices.gitHooks === false ? undefined : planGitHooks(view);
  return {
    runners,
    packs: config.packs ?? [],
    startsGit: !view.repo.gitDir,
    writes,
    hookWrites: hooks?.writes ?? [],
    hookInstall: hooks?.install,
    findings,
    notes: [
      ...notes,
      ...ignoredNotes(ignored.filter((path) => !essential.includes(path))),
      ...(hooks?.notes ?? []),
      ...installationNotes(view.repo, config, writes),
    ],
  };
}

/** Carries out a plan. Returns further notes for the person. */
export function applyInit(repo: Repo, { startsGit, writes, hookWrites, hookInstall, findings }: InitPlan): string[] {
  const [fault] = findings.filter(({ severity }) => severity === "error");
  if (fault) throw new HarnessError(`${fault.file}: ${fault.message}`);
  if (startsGit) git(repo.root, ["init", "--quiet"]);
  const texts = writes.filter(({ path }) => path !== PACKED_CLI);
  if (texts.length < writes.length) packCli(repo);
  applyBuild(repo, texts);
  applyWrites(repo, hookWrites);
  return hookInstall ? installHooks(repo, hookInstall) : [];
}
