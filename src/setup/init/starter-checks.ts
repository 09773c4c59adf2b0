import { loadModel, type Model } from "../../model/model.ts";
import type { StarterChecks } from "../../prove/proof.ts";
import { commitView } from "../../repo/stores.ts";
import type { Rule } from "../../specs/kind.ts";
import { VERIFY_SPEC, verifySpec } from "./starter-files.ts";
import { surveyToolchains } from "./toolchains.ts";

/** What `init` vouches for in the `verify` spec that it writes. Nothing if that is not among the rules. */
export async function starterChecksAmong(
  rules: readonly Rule[],
  { view, config }: Model,
): Promise<StarterChecks | undefined> {
  const { repo } = view;
  if (!repo.head || !rules.some(({ file }) => file === VERIFY_SPEC)) return undefined;
  // Only what is committed counts, since whoever wrote the spec may have written a script for it too.
  const committed = await loadModel(commitView(repo, repo.head), config, { withoutProse: true });
  const { checks: found } = surveyToolchains(committed.view, committed.hotPath);
  return { file: VERIFY_SPEC, found, isUnedited: view.read(VERIFY_SPEC) === verifySpec(found) };
}
