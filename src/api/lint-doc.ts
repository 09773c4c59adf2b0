import fs from "node:fs";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type LintRun, lint } from "../lint/lint.ts";
import type { Finding } from "../markdown/finding.ts";
import { withEdits } from "../repo/overlay.ts";
import { findRepo, type Repo } from "../repo/repo.ts";
import { workTreeView } from "../repo/stores.ts";
import { ancestorsOf, readIfPresent } from "../util/files.ts";
import { maskAll } from "../util/mask.ts";
import { adviceRules } from "./advice-rules.ts";
import { type DocFacts, docFacts } from "./public-model.ts";

export interface LintedDoc {
  /** Absent for a file that is no markdown, or that the config ignores. */
  facts?: DocFacts;
  findings: Finding[];
}

const OPTIONS = { furtherRules: adviceRules, withProse: true };

const waiting = new Map<string, Promise<LintRun>>();

/** remark-cli hands over many saved files at once. Those that come before the run starts share it. */
function lintSaved(repo: Repo): Promise<LintRun> {
  const run =
    waiting.get(repo.root) ??
    nextTurn().then(() => {
      waiting.delete(repo.root);
      return lint(repo, OPTIONS);
    });
  waiting.set(repo.root, run);
  return run;
}

/** One doc's facts and findings, with `text` in place of what the disk holds. The file need not exist yet. */
export async function lintDoc(file: string, text: string): Promise<LintedDoc> {
  const folder = ancestorsOf(path.dirname(file)).find((ancestor) => fs.existsSync(ancestor)) as string;
  const repo = findRepo(folder);
  const absolute = path.join(fs.realpathSync(folder), path.relative(folder, file));
  const named = path.relative(repo.root, absolute).replaceAll(path.sep, "/");
  const { model, findings } =
    readIfPresent(file) === text
      ? await lintSaved(repo)
      : await lint(repo, {
          ...OPTIONS,
          view: withEdits(workTreeView(repo), [{ path: named, content: text }]),
        });
  const real = model.links.get(named) ?? named;
  const [doc] = await model.open([real]);
  return {
    facts: doc && structuredClone(docFacts(doc)),
    findings: maskAll(findings.filter((finding) => finding.file === real)),
  };
}
