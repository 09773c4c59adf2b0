import type { Model } from "../model/model.ts";

export const DEFAULT_HANDOFF = "docs/HANDOFF.md";

const PLACE = String.raw`^(?:(?:docs?|tasks|\.[\w-]+)/)?`;
const HANDOFF = new RegExp(String.raw`${PLACE}(?:session[-_])?hand-?(?:off|over)\.md$`, "i");
const PLAN = new RegExp(String.raw`${PLACE}(?:plans?|milestones?|progress)\.md$|^tasks/todo\.md$`, "i");
const PLAN_FOLDER = new RegExp(String.raw`${PLACE}(?:(?:exec-)?plans|milestones)/|^\.goat-flow/tasks/`, "i");
const PUT_AWAY = /(?:^|\/)_?(?:archived?|completed?|done|templates?)(?:\/|\.md$)|\/(?:readme|index)\.md$/i;

export interface RecoveryFiles {
  handoff?: string;
  /** Milestone and plan files that have not been archived. */
  plans: string[];
}

/** The files that let a new conversation pick up the work. */
export function recoveryFiles({ roles }: Model): RecoveryFiles {
  const docs = [...roles.keys()].filter((path) => roles.get(path) === "doc");
  return {
    handoff: roles.has(DEFAULT_HANDOFF) ? DEFAULT_HANDOFF : docs.find((path) => HANDOFF.test(path)),
    plans: docs.filter((path) => (PLAN.test(path) || PLAN_FOLDER.test(path)) && !PUT_AWAY.test(path)),
  };
}
