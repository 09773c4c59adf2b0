import { CONFIG_FILE, type Config, loadConfig } from "../model/config.ts";
import { loadModel, type Model } from "../model/model.ts";
import type { Change } from "../repo/change.ts";
import { HarnessError } from "../repo/errors.ts";
import type { RepoView } from "../repo/view.ts";
import { once, unique } from "../util/collections.ts";
import { findRoutes } from "./routing/routes.ts";
import type { LintContext } from "./rule.ts";

/** A commit that repairs the config must not fail on the config that it replaces. */
function configBefore(view: RepoView, current: Config): Config {
  try {
    const config = view.kind(CONFIG_FILE) ? loadConfig(view) : {};
    return { ...config, packs: current.packs, levels: current.levels };
  } catch (error) {
    if (error instanceof HarnessError) return current;
    throw error;
  }
}

/** `alsoLinted` names docs to lint even if no route reaches them. */
export async function lintContext(model: Model, change?: Change, alsoLinted: string[] = []): Promise<LintContext> {
  const routes = await findRoutes(model);
  const before = change?.before;
  return {
    model,
    routes,
    docs: unique([...routes.linted, ...(await model.open(alsoLinted))]),
    change,
    ruleSet: once(async () => (await import("../specs/load.ts")).loadRules(model.view, model.config)),
    modelBefore: once(async () => before && loadModel(before, configBefore(before, model.config), model.reading)),
  };
}

/** The change's base, with the docs that are linted now: a new route to a doc does not make its old faults new. */
export async function contextAtBase({ modelBefore, change, docs }: LintContext): Promise<LintContext | undefined> {
  const model = await modelBefore();
  const oldPaths = new Map(change?.files.map(({ path, oldPath }) => [path, oldPath]));
  return (
    model &&
    lintContext(
      model,
      undefined,
      docs.map(({ path }) => oldPaths.get(path) ?? path),
    )
  );
}
