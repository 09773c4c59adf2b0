import type { Doc } from "../../markdown/document.ts";
import type { MayName } from "../../markdown/references/names.ts";
import type { Reference } from "../../markdown/references/reference.ts";
import { type Change, type ChangedFile, diffFiles } from "../../repo/change.ts";
import { commitView } from "../../repo/stores.ts";
import type { RepoView } from "../../repo/view.ts";
import type { LintContext, LintFinding } from "../rule.ts";
import { type Origins, originsIn, type Placed } from "./origins.ts";
import { isMisread } from "./resolve.ts";

/** A reference that has to be judged. */
export interface Mention {
  doc: Doc;
  reference: Reference;
  /** Whether this was already said before the change, here or in text that the change moved here. */
  isOld: boolean;
  /** Plain `lint` reviews every mention. A change answers only for those that it wrote, and for targets that it took away. */
  isUnderReview: boolean;
  /** Where and how it stood before, when the change may have hit its target. */
  before?: Placed & { view: RepoView };
}

export interface Selection {
  concerns(reference: Reference): boolean;
  mayBeAffected(files: ChangedFile[]): MayName;
}

const uncommitted = new WeakMap<RepoView, Change | undefined>();

/** The change being judged. Plain `lint` looks at uncommitted work, so that it agrees with the hook that will follow. */
export function changeOf({ change, model: { view } }: LintContext): Change | undefined {
  if (change || view.source !== "worktree" || !view.repo.gitDir) return change;
  if (!uncommitted.has(view)) {
    const { repo } = view;
    const base = repo.head;
    uncommitted.set(
      view,
      base ? { base, before: commitView(repo, base), after: view, files: diffFiles(repo, [base]) } : undefined,
    );
  }
  return uncommitted.get(view);
}

/** Superseded decisions and retired entries are history, and `build` answers for its own block. */
function isKeptUp(doc: Doc): (reference: Reference) => boolean {
  const closed = doc.entries.filter(({ status }) => status === "retired" || status === "superseded");
  const { generated } = doc;
  if (closed.length && doc.entries.length === 1 && doc.role === "decisions") return () => false;
  return ({ line, offset }) =>
    !closed.some((entry) => entry.line <= line && line <= entry.endLine) &&
    !(generated && generated.offset <= offset && offset < generated.endOffset);
}

const originsByContext = new WeakMap<LintContext, Origins>();

/** All references, or under a change only those that it wrote or whose targets it may have hit. */
export async function mentionsToJudge(
  context: LintContext,
  { concerns, mayBeAffected }: Selection,
): Promise<Mention[]> {
  const change = changeOf(context);
  const changed = new Map(change?.files.map((file) => [file.path, file]));
  const affected = mayBeAffected(change?.files ?? []);
  if (change && !originsByContext.has(context))
    originsByContext.set(context, await originsIn(context.model, context.docs, change));
  const origins = originsByContext.get(context);
  const mentions: Mention[] = [];
  for (const doc of context.docs) {
    const file = changed.get(doc.path);
    if (context.change && !file && !affected.doc(doc)) continue;
    const keptUp = isKeptUp(doc);
    for (const reference of doc.references) {
      if (!concerns(reference) || isMisread(context.model.view, doc.path, reference)) continue;
      const origin = origins?.get(reference);
      const isOld = !file || Boolean(origin);
      const isUnderReview = !context.change || !isOld;
      const was = origin ?? { docPath: file?.oldPath ?? doc.path, reference };
      const hasMoved = was.docPath !== doc.path || was.reference.target !== reference.target;
      const mayBeHit = hasMoved || affected.reference(reference) || (file && !reference.target);
      const before = mayBeHit && change?.before ? { view: change.before, ...was } : undefined;
      if ((isUnderReview || before) && keptUp(reference))
        mentions.push({ doc, reference, isOld, isUnderReview, before });
    }
  }
  return mentions;
}

export function findingAt(
  { doc, reference: { line, column, text } }: Mention,
  finding: Omit<LintFinding, "file" | "line" | "column" | "text">,
): LintFinding {
  return { file: doc.path, line, column, text, ...finding };
}
