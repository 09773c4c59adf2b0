import { mergeHeads } from "../check/history.ts";
import { isMarkdown } from "../markdown/file-names.ts";
import { byPosition, type Finding } from "../markdown/finding.ts";
import type { Config } from "../model/config.ts";
import { configOf, loadModel, type Model } from "../model/model.ts";
import { type ChangedFile, type ChangeScope, changeFrom, openChange } from "../repo/change.ts";
import { HarnessError } from "../repo/errors.ts";
import type { Repo } from "../repo/repo.ts";
import { workTreeView } from "../repo/stores.ts";
import type { RepoView } from "../repo/view.ts";
import { once } from "../util/collections.ts";
import { reportProgress } from "../util/progress.ts";
import { contextAtBase, lintContext } from "./context.ts";
import { introduced } from "./introduced.ts";
import type { Fix, LintContext, LintFinding, LintRule } from "./rule.ts";
import { knownRuleIds, lintRules } from "./rules.ts";
import { selector } from "./selection.ts";
import { severityFinder } from "./severity.ts";
import { unsuppressed } from "./suppression.ts";

export interface LintRunOptions extends ChangeScope {
  fix?: boolean;
  /** Only these files and folders, from the root. */
  paths?: string[];
  /** Judged in place of the work tree, as when an editor holds text that is not saved yet. */
  view?: RepoView;
  /** The ids of the only rules to run. */
  only?: string[];
  /** Rules to run beside the built-in ones. With any, the model holds the prohibitions. */
  furtherRules?(config: Config): Promise<LintRule[]>;
  /** The caller wants the prohibitions in the model. */
  withProse?: boolean;
}

export interface LintRun {
  findings: (Finding & { fixable?: true })[];
  /** How many docs were linted. */
  docs: number;
  /** The files that `fix` changed. */
  fixed: string[];
  /** The docs as they were judged. */
  model: Model;
}

/** Wide on purpose, since a misplaced or misnamed file is reported too. */
const SPEC_OR_CONFIG = /(?:^|\/)specs(?:\/|$)|harness[-_]?spec/i;

/** Most commits only add or edit source files. That can break a reference, but no other lint rule. */
const mayConcernDocs = ({ path, status }: ChangedFile): boolean =>
  status === "deleted" || status === "renamed" || isMarkdown(path) || path.startsWith(".") || !path.includes("/");

export async function runLintRules(context: LintContext, rules: LintRule[]): Promise<LintFinding[]> {
  const { change, model } = context;
  const severityOf = severityFinder(model.config, knownRuleIds(rules));
  const contextBefore = once(() => contextAtBase(context));
  const mayHaveSpecs = once(() => model.view.files.some((path) => SPEC_OR_CONFIG.test(path)));
  const findings: LintFinding[][] = [];
  for (const [done, rule] of rules.entries()) {
    reportProgress("lint rules", done, rules.length);
    if (rule.isAboutSpecs && !mayHaveSpecs()) continue;
    if (rule.onChange === "advice" && change?.after.source === "index") continue;
    if (rule.onChange !== "own" && change && !change.files.some(mayConcernDocs)) continue;
    const found = (await unsuppressed(await rule.run(context), model)).flatMap((finding) => {
      const severity = severityOf(finding);
      return severity === "off" ? [] : [{ ...finding, severity }];
    });
    const before = found.length && rule.onChange !== "own" ? await contextBefore() : undefined;
    findings.push(before ? introduced(found, await rule.run(before), change?.files ?? []) : found);
  }
  return findings.flat().sort(byPosition);
}

/** A merge does not introduce what the other side already had. */
async function newToEachSide(findings: LintFinding[], context: LintContext, rules: LintRule[]): Promise<LintFinding[]> {
  const placeOf = ({ rule, file, line, column }: LintFinding) => [rule, file, line, column].join("\0");
  const { model } = context;
  let remaining = findings;
  for (const head of mergeHeads(model.view.repo)) {
    const fromThatSide = { ...(await lintContext(model, changeFrom(head, model.view))), docs: context.docs };
    const places = new Set((await runLintRules(fromThatSide, rules)).map(placeOf));
    remaining = remaining.filter((finding) => places.has(placeOf(finding)));
  }
  return remaining;
}

async function examine(repo: Repo, scope: LintRunOptions): Promise<{ context: LintContext; findings: LintFinding[] }> {
  const change = scope.staged || scope.base ? openChange(repo, scope) : undefined;
  const view = change?.after ?? scope.view ?? workTreeView(repo);
  const config = configOf(view);
  const further = (await scope.furtherRules?.(config)) ?? [];
  const model = await loadModel(view, config, { withoutProse: !further.length && !scope.withProse });
  const isSelected = selector(model.view, scope.paths);
  const whole = await lintContext(model, change, scope.paths);
  const context = { ...whole, docs: whole.docs.filter(({ path }) => isSelected(path)) };
  const rules = lintRules(further).filter(({ id }) => scope.only?.includes(id) ?? true);
  const findings = (await runLintRules(context, rules)).filter(({ file, covers = [file] }) => covers.some(isSelected));
  return {
    context,
    findings: scope.staged && findings.length ? await newToEachSide(findings, context, rules) : findings,
  };
}

/** Following a rename can restore a route, so routes are added only once the references are mended. */
const FIX_PASSES = [({ offset, endOffset }: Fix) => endOffset > offset, () => true];

async function lintAndFix(repo: Repo, { fix, ...scope }: LintRunOptions): Promise<LintRun> {
  if (scope.staged && scope.base) throw new HarnessError("--staged and --base judge different changes. Use one.");
  let { context, findings } = await examine(repo, scope);
  const fixed = new Set<string>();
  for (const belongs of fix ? FIX_PASSES : []) {
    const fixes = findings.flatMap((finding) => finding.fix ?? []).filter(belongs);
    if (!fixes.length) continue;
    const { applyFixes } = await import("./fix.ts");
    for (const file of applyFixes(context.model.view, fixes)) fixed.add(file);
    ({ context, findings } = await examine(repo, scope));
  }
  return {
    findings: findings.map(({ fix: remedy, identity: _, covers: __, ...finding }) =>
      remedy ? { ...finding, fixable: true } : finding,
    ),
    docs: context.docs.length,
    fixed: [...fixed],
    model: context.model,
  };
}

export async function lint(repo: Repo, options: LintRunOptions = {}): Promise<LintRun> {
  const work = () => lintAndFix(repo, options);
  return options.fix ? (await import("../repo/lock.ts")).exclusively(repo, work) : work();
}
