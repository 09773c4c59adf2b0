import path from "node:path";
import type { KnownCommand, Proof } from "../prove/proof.ts";
import { findRepo } from "../repo/repo.ts";
import { workTreeView } from "../repo/stores.ts";
import type { TranscriptOptions } from "../retro/history.ts";
import type { InProject } from "./project.ts";

export interface ProveOptions extends InProject {
  /** Files or folders, from `cwd` or the root, or ids. The default is all of the project's own specs. */
  specs?: string[];
  /** How many recent commits to replay. The default is 200. */
  commits?: number;
  /** Evidence beside the commands of the docs, tasks and CI. */
  commands?: KnownCommand[];
  /** Also replay the calls of the agents' transcripts. Without it, none is read. */
  transcripts?: boolean | TranscriptOptions;
}

export interface Proofs {
  specs: Proof[];
  /** What limits the evidence for all specs, such as a shallow clone. */
  notes: string[];
}

/** Judges specs by evidence from the repository, committed or not. It writes nothing and runs nothing. */
export async function prove({
  cwd = ".",
  specs: names = [],
  transcripts,
  ...options
}: ProveOptions = {}): Promise<Proofs> {
  const [{ loadModel }, { selectSpecs }, { proveRules }, { historyNotes }] = await Promise.all([
    import("../model/model.ts"),
    import("../prove/selection.ts"),
    import("../prove/prove.ts"),
    import("../prove/history.ts"),
  ]);
  const model = await loadModel(workTreeView(findRepo(cwd)));
  const { rules, invalid, ignored } = await selectSpecs(model, names, cwd);
  const where =
    typeof transcripts === "object"
      ? { ...transcripts, from: transcripts.from && path.resolve(cwd, transcripts.from) }
      : {};
  const replayed = transcripts
    ? await (await import("../retro/retro.ts")).replayForProof(model.view.repo, rules, where)
    : undefined;
  const starter = rules.some(({ kind }) => kind === "verify")
    ? await (await import("../setup/init/starter-checks.ts")).starterChecksAmong(rules, model)
    : undefined;
  const specs = [...invalid, ...(await proveRules(model, rules, { ...options, starter, calls: replayed?.calls }))].sort(
    (a, b) => (a.spec < b.spec ? -1 : 1),
  );
  const unseen = `Git ignores ${ignored.length} of these specs, and an ignored spec does nothing. \`harness-spec graduate --drafted\` exempts them in .gitignore.`;
  return {
    specs,
    notes: [
      ...(ignored.length ? [unseen] : []),
      ...(rules.length ? historyNotes(model.view.repo) : []),
      ...(replayed?.notes ?? []),
    ],
  };
}
