import { basename } from "node:path";
import { graduationStatus } from "../graduate/status.ts";
import { lintContext } from "../lint/context.ts";
import { runLintRules } from "../lint/lint.ts";
import { lintRules } from "../lint/rules.ts";
import type { Doc } from "../markdown/document.ts";
import type { Entry } from "../markdown/entries/entry.ts";
import { loadModel } from "../model/model.ts";
import { readCounts, timesFired } from "../policy/counts.ts";
import { openChange } from "../repo/change.ts";
import type { Repo } from "../repo/repo.ts";
import { workTreeView } from "../repo/stores.ts";
import { commandName } from "../tasks/node-project.ts";
import { groupBy } from "../util/collections.ts";
import { maskAll } from "../util/mask.ts";
import { constraints } from "./concerns/constraints.ts";
import { context } from "./concerns/context.ts";
import { feedback } from "./concerns/feedback.ts";
import { recovery } from "./concerns/recovery.ts";
import { verification } from "./concerns/verification.ts";
import { constrains, enforcementTable } from "./enforcement.ts";
import { type AuditEvidence, isBrokenReference } from "./evidence.ts";
import { provenCounts, withoutRule } from "./prose.ts";
import { type Audit, CONCERNS, type Concern, type LadderItem, type RoutedDoc } from "./report.ts";
import { summarize } from "./summary.ts";
import { inspectWiring } from "./wiring.ts";
import { isOpen } from "./words.ts";

const SUBJECTS = {
  context: { title: "Docs", assess: context },
  constraints: { title: "Rules", assess: constraints },
  verification: { title: "Checks", assess: verification },
  recovery: { title: "Handoffs", assess: recovery },
  feedback: { title: "Lessons", assess: feedback },
};

async function gather(repo: Repo): Promise<AuditEvidence> {
  const linting = await lintContext(await loadModel(workTreeView(repo)));
  const { model, routes, docs } = linting;
  const { rules, problems } = await linting.ruleSet();
  // The build is judged here, in more detail than lint's warning gives.
  const findings = await runLintRules(
    linting,
    lintRules().filter(({ id }) => id !== "stale-build"),
  );
  const { repeats, prohibitions } = graduationStatus(model, rules);
  const prose = withoutRule(prohibitions, rules.filter(constrains), model);
  const wiring = await inspectWiring(model, rules);
  const fired = readCounts(repo.stateDir);
  const enforcement = enforcementTable(rules, prose, wiring, model.view, fired);
  return {
    model,
    routes,
    docs,
    findings,
    rules,
    wiring,
    enforcement,
    fired,
    repeats,
    prose,
    // `graduate` proposes nothing while a spec is invalid.
    enforceable: await provenCounts(problems.length ? [] : prose, model),
  };
}

/** A site's page may have no heading, or only a template's tag there. Its title is then in its frontmatter. */
function titleOf({ headings: [first], frontmatter }: Doc): string | undefined {
  if (first && !first.text.includes("{{")) return first.text;
  const title = frontmatter?.data.title;
  return typeof title === "string" ? title : undefined;
}

function routing({ model, routes, docs, findings }: AuditEvidence): RoutedDoc[] {
  const titles = new Map(docs.map((doc) => [doc.path, titleOf(doc)]));
  const broken = groupBy(findings.filter(isBrokenReference), ({ file }) => [file]);
  const waypoints = [...routes.reached.values()].filter((path) => path !== undefined);
  return [...new Set([...titles.keys(), ...routes.cold.keys(), ...waypoints, ...broken.keys()])].sort().map((path) => ({
    path,
    title: titles.get(path),
    state: model.imports.has(path) ? "hot" : routes.reached.has(path) ? "routed" : "unrouted",
    from: routes.reached.get(path),
    broken: (broken.get(path) ?? []).map(({ fix: _, ...finding }) => finding),
  }));
}

function ladder({ repeats, rules, fired }: AuditEvidence): LadderItem[] {
  const idOf = new Map(rules.map(({ file, id }) => [file, id]));
  const items = repeats.map(({ entries, occurrences, lastSeen, state, rung, spec }) => {
    const { title, file, line } = entries[0] as Entry;
    const counts = fired.get(idOf.get(spec ?? "") ?? "");
    return { title, source: `${file}:${line}`, occurrences, lastSeen, state, rung, spec, fired: timesFired(counts) };
  });
  return items.sort((a, b) => Number(isOpen(b)) - Number(isOpen(a)) || b.occurrences - a.occurrences);
}

function concern(name: Concern["name"], evidence: AuditEvidence): Concern {
  const { title, assess } = SUBJECTS[name];
  const assessment = assess(evidence);
  const cli = commandName(evidence.model.view);
  const asTyped = (command: string) => command.replace(/^harness-spec /, `${cli} `);
  return {
    name,
    title,
    ...assessment,
    gaps: assessment.gaps.map((gap) => ({ ...gap, command: asTyped(gap.command) })),
  };
}

/** The five concerns, from evidence. It starts each registered hook, but never the call that it asks the hook about. */
export async function audit(repo: Repo): Promise<Audit> {
  const evidence = await gather(repo);
  const found = {
    concerns: CONCERNS.map((name) => concern(name, evidence)),
    enforcement: evidence.enforcement,
    routing: routing(evidence),
    ladder: ladder(evidence),
  };
  const commit = repo.head;
  const working = evidence.wiring.runners.filter(({ fault }) => !fault);
  return maskAll({
    project: basename(repo.root),
    date: new Date().toISOString().slice(0, 10),
    commit,
    uncommitted: commit ? openChange(repo).files.length : 0,
    summary: summarize(found),
    ...found,
    trust: working.map(({ runner }) => ({ runner: runner.title, step: runner.trust })),
  });
}
