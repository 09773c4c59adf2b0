import { posix } from "node:path";
import type { RepoView } from "../../repo/view.ts";

/** Anchored, so that most paths fail on their first characters. */
const MAY_BE_CONFIG = /^(?:[^/]*\/)?(?:mkdocs|docusaurus|docs?\/)/;
const GENERATOR_CONFIG =
  /(?:^|\/)(?:mkdocs\.ya?ml|docusaurus\.config\.\w+|\.(?:vitepress|vuepress)\/config\.\w+|conf\.py|book\.toml|_quarto\.yml|_config\.yml|antora\.yml|(?:mint|docs)\.json|(?:astro|hugo)\.(?:config\.\w+|toml))$/;

/** The folders that a documentation generator publishes. */
export function findSites(view: RepoView): string[] {
  const sites = view.files
    .filter((file) => MAY_BE_CONFIG.test(file))
    .flatMap((file) => {
      const config = GENERATOR_CONFIG.exec(file);
      if (!config) return [];
      const folder = file.slice(0, config.index);
      const inDocs = /^(?:.*\/)?docs?(?=\/|$)/.exec(folder)?.[0];
      if (inDocs) return [inDocs];
      // Outside a docs folder, only these two are known to publish the one beside them.
      return /mkdocs|docusaurus/.test(config[0]) ? [posix.join(folder, "docs")] : [];
    });
  return [...new Set(sites)];
}
