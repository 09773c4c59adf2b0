import { planGraduation } from "../../graduate/graduate.ts";
import { itemsOf, proposalsOf } from "../../graduate/plan.ts";
import type { Model } from "../../model/model.ts";

export interface ImpliedSpec {
  path: string;
  content: string;
  title: string;
  recommended: boolean;
}

/** A first run should leave few enough files to read. `graduate --all` brings the rest. */
const MAX_RECOMMENDED = 3;
/** A sentence about code often holds in one place only, so a person should read that rule before it blocks anything. */
const PLAIN_KINDS = ["command", "path", "import"];

/** The proven rules that the project's own docs imply, but for those that a pack on offer already has. */
export async function impliedSpecs(model: Model, packs: string[]): Promise<ImpliedSpec[]> {
  const inPack = (name = "") => packs.some((pack) => `${name}/`.startsWith(`${pack}/`));
  const proposals = proposalsOf(itemsOf(await planGraduation(model, { all: true }))).filter(
    ({ rung, copyOf }) => rung === "rule" && !inPack(copyOf),
  );
  const safest = proposals
    .filter(({ kind, proof }) => PLAIN_KINDS.includes(kind) && !proof.tree?.places)
    .slice(0, MAX_RECOMMENDED);
  return proposals.map((proposal) => ({
    path: proposal.file,
    content: proposal.text,
    title: proposal.title,
    recommended: safest.includes(proposal),
  }));
}
