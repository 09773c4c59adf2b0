import { planBuild } from "../build/build.ts";
import { GITLAB_FILE, GITLAB_PIPELINE } from "../build/ci/gitlab.ts";
import { PACKED_CLI } from "../build/ci/install.ts";
import { WORKFLOW_FILE } from "../build/ci/workflow.ts";
import type { HookName } from "../build/git-hooks/commands.ts";
import { type GitHookStatus, gitHookStatus } from "../build/git-hooks/status.ts";
import { baseRules } from "../check/base-rules.ts";
import { runnersInUse } from "../lint/startup.ts";
import type { Model } from "../model/model.ts";
import { GUARD_FILE, POLICY_FILE, parsePolicy, serializePolicy } from "../policy/file.ts";
import type { PolicyRule } from "../policy/rules.ts";
import { judge } from "../policy/verdict.ts";
import { commitView } from "../repo/stores.ts";
import type { RepoView } from "../repo/view.ts";
import { findCli } from "../runners/delegate.ts";
import { type ProbeResult, probeHook } from "../runners/probe.ts";
import type { Runner } from "../runners/runners.ts";
import type { ToolCall } from "../shell/effects.ts";
import { splitCommands } from "../shell/split.ts";
import { compilePolicy } from "../specs/compile.ts";
import type { Rule } from "../specs/kind.ts";
import { gitMomentsOf } from "../specs/verify/verify.ts";
import { type Call, callsIn } from "./calls.ts";

export interface RunnerWiring {
  runner: Runner;
  /** Why its hook did not refuse the probe. */
  fault?: ProbeResult;
  /** Whether its other hooks, after an edit and at the stop, are registered as `build` would. */
  isCurrent: boolean;
}

/** What really runs the rules in this clone. */
export interface Wiring {
  runners: RunnerWiring[];
  /** The command that the hooks were probed with. */
  probe: string;
  /** The rules whose lines in the guard's policy are today's. */
  built: Set<string>;
  /** Whether the guard can find the CLI, which judges edits and stops for it. */
  hasCli: boolean;
  git?: GitHookStatus;
  /** The rules of the last commit, which are those that git hooks and CI apply. */
  committed: Rule[];
  calls: Record<"git hooks" | "CI" | "committed CI", Call[]>;
  /** Whether a git hook, or a CI file, runs a harness-spec command. */
  runs(place: "git hooks" | "CI", command: "lint" | "check" | "verify"): boolean;
}

const CI_FILE =
  /^(?:\.github\/workflows\/[^/]+|\.gitlab-ci\.yml|\.circleci\/config\.yml|azure-pipelines\.yml|bitbucket-pipelines\.yml|Jenkinsfile|\.buildkite\/[^/]+|\.woodpecker[^/]*(?:\/[^/]+)?|\.ci\/[^/]+)$/;

/** The guard refuses this under any policy, so file tools can always be probed. */
const FILE_PROBE: ToolCall = { kind: "file", access: "write", path: GUARD_FILE };

function callsInCi(view: RepoView, { config }: Model): Call[] {
  const lacksTarball = config.source === PACKED_CLI && !view.kind(PACKED_CLI);
  const files = view.files.filter((file) => CI_FILE.test(file) && !(file === WORKFLOW_FILE && lacksTarball));
  if (!lacksTarball && view.read(GITLAB_PIPELINE)?.includes(GITLAB_FILE)) files.push(GITLAB_FILE);
  return files.flatMap((file) => callsIn(file, view.read(file)));
}

/** A manager's config holds every hook, so a call's options tell which one it belongs to. */
function callsInHook(name: HookName, file: string, text: string): Call[] {
  return callsIn(file, text).filter(({ options }) =>
    /--before[ =]push/.test(options)
      ? name === "pre-push"
      : name === "commit-msg" || (name === "pre-commit" && !options.includes("--message-file")),
  );
}

function builtPolicy({ view }: Model): PolicyRule[] {
  try {
    return parsePolicy(view.read(POLICY_FILE) ?? "");
  } catch {
    return [];
  }
}

/** A `blocked` example of a built rule, the project's own before a pack's. */
function exampleCommand(rules: Rule[], policy: PolicyRule[], root: string): string {
  const examples = rules
    .filter(({ kind, level }) => (kind === "command" || kind === "path") && level === "deny")
    .sort((a, b) => Number(Boolean(a.pack)) - Number(Boolean(b.pack)))
    .flatMap((rule) => rule.examples.filter(({ expect }) => expect === "blocked"));
  for (const { code } of examples) {
    const command = splitCommands(code, "posix")[0]?.text ?? "";
    if (judge({ kind: "shell", command }, policy, { root, cwd: root, home: root }).decision === "deny") return command;
  }
  return `touch ${GUARD_FILE}`;
}

function faultOf(runner: Runner, root: string, command: string): ProbeResult | undefined {
  for (const call of [{ kind: "shell", command } as const, FILE_PROBE]) {
    const { status, detail } = probeHook(runner, root, call);
    if (status === "deny") continue;
    const hasRun = status === "pass" || status === "ask";
    return { status, detail: hasRun ? "Its hook runs, but did not refuse the probe." : detail };
  }
  return undefined;
}

export async function inspectWiring(model: Model, rules: Rule[]): Promise<Wiring> {
  const { view } = model;
  const { root, gitDir } = view.repo;
  const policy = builtPolicy(model);
  const linesOf = (lines: PolicyRule[], id: string) => serializePolicy(lines.filter((line) => line.id === id));
  const wanted = compilePolicy(rules);
  const built = new Set(rules.map(({ id }) => id).filter((id) => linesOf(policy, id) === linesOf(wanted, id)));
  const probe = exampleCommand(rules, policy, root);
  const pending = policy.length ? (await planBuild(view, { prove: false, model })).writes.map(({ path }) => path) : [];
  const git = gitDir ? gitHookStatus(view.repo, gitMomentsOf(rules)) : undefined;
  const hasCli = Boolean(findCli(root));
  const head = view.repo.head ? commitView(view.repo, "HEAD") : undefined;
  // A git hook that cannot find the CLI lets the commit through.
  const hooks = [...(git?.hooks ?? []), ...(git?.standIns ?? [])].filter(({ active }) => active && hasCli);
  const calls = {
    "git hooks": hooks.flatMap(({ name, file, text }) => callsInHook(name, file, text)),
    CI: callsInCi(view, model),
    "committed CI": head ? callsInCi(head, model) : [],
  };
  return {
    runners: runnersInUse(model).map((runner) => ({
      runner,
      fault: faultOf(runner, root, probe),
      isCurrent: !pending.includes(runner.hooksFile),
    })),
    probe,
    built,
    hasCli,
    git,
    committed: head ? (await baseRules(head, view)).rules : [],
    calls,
    runs: (place, command) => calls[place].some((call) => call.command === command),
  };
}
