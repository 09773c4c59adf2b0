import { posix } from "node:path";
import type { Doc } from "../../markdown/document.ts";
import { mayName } from "../../markdown/references/names.ts";
import type { Reference } from "../../markdown/references/reference.ts";
import type { Model } from "../../model/model.ts";
import { isForeign } from "../../model/roles.ts";
import { groupBy } from "../../util/collections.ts";
import { foldersDownTo } from "../../util/paths.ts";
import { linkedDocsFinder } from "../references/linked-docs.ts";
import { type ColdKind, coldPath } from "./cold-path.ts";
import { findSites } from "./sites.ts";

export interface Routes {
  cold: ReadonlyMap<string, ColdKind>;
  /** Each doc that is reached, with the doc that first leads to it. The hot path has none. */
  reached: ReadonlyMap<string, string | undefined>;
  /** The hot path, entries, specs, and the cold docs that a route reaches. */
  linted: Doc[];
}

class RouteWalk {
  readonly cold: Map<string, ColdKind>;
  readonly reached = new Map<string, string | undefined>();
  readonly linted: Map<string, Doc>;
  readonly #model: Model;
  readonly #targets: ReturnType<typeof linkedDocsFinder>;
  readonly #coldIn: Map<string, string[]>;
  /** For each page of a documentation site, the site's folder. */
  readonly #siteOf = new Map<string, string>();
  readonly #entryFolders: Set<string>;
  readonly #visited = new Set<string>();
  readonly #queue: string[] = [];
  /** Docs off the cold path, such as a README. They can lead back to it, but are not linted. */
  readonly #detours: string[] = [];

  constructor(model: Model) {
    this.#model = model;
    this.#targets = linkedDocsFinder(model);
    this.cold = coldPath(model);
    this.#coldIn = groupBy(this.cold.keys(), foldersDownTo);
    this.#entryFolders = new Set(
      model.entries.map(({ file }) => posix.dirname(file)).filter((folder) => folder !== "."),
    );
    const agentDocs = model.docs.filter(({ role, spec, problems }) => role !== "spec" || spec || problems.length);
    this.linted = new Map(agentDocs.map((doc) => [doc.path, doc]));
    const sites = findSites(model.view);
    for (const path of sites.length ? model.roles.keys() : []) {
      const site = sites.find((folder) => path.startsWith(`${folder}/`));
      if (site && !this.linted.has(path) && this.cold.get(path) !== "recovery") this.#siteOf.set(path, site);
    }
  }

  async run(): Promise<void> {
    const { roles, symlinks, open, hotPath } = this.#model;
    for (const { path } of hotPath) this.#follow(path, undefined);
    while (
      this.#queue.length ||
      (this.#detours.length && [...this.cold.keys()].some((path) => !this.reached.has(path)))
    ) {
      const isDetour = !this.#queue.length;
      // Under a link, a doc may have any name.
      const mayLeadFurther = mayName([...[...roles.keys()].filter((path) => !this.#visited.has(path)), ...symlinks]);
      for (const doc of await open((isDetour ? this.#detours : this.#queue).splice(0))) {
        if (!isDetour) this.linted.set(doc.path, doc);
        if (mayLeadFurther.doc(doc)) this.#leave(doc, doc.references.filter(mayLeadFurther.reference));
      }
    }
  }

  #isFirstVisit(key: string): boolean {
    return this.#visited.size < this.#visited.add(key).size;
  }

  #follow(path: string, from: string | undefined): void {
    if (!this.reached.has(path)) this.reached.set(path, from);
    if (!this.#isFirstVisit(path)) return;
    const liesWithColdDocs = /(?:^|\/)docs?\//.test(path) || this.#entryFolders.has(posix.dirname(path));
    const isLinted = this.linted.has(path) || this.cold.has(path) || (liesWithColdDocs && !isForeign(path));
    (isLinted ? this.#queue : this.#detours).push(path);
  }

  /** A site's own navigation leads from any page to every other. */
  #enterSite(site: string, from: string): void {
    if (!this.#isFirstVisit(`site:${site}`)) return;
    for (const [page, holder] of this.#siteOf)
      if (holder === site && !this.reached.has(page)) this.reached.set(page, from);
  }

  #enterFolder(folder: string, from: string): void {
    if (!folder || !this.#isFirstVisit(`${folder}/`)) return;
    const readme = `${folder}/README.md`;
    for (const path of [...(this.#coldIn.get(folder) ?? []), ...(this.#model.roles.has(readme) ? [readme] : [])]) {
      const site = this.#siteOf.get(path);
      if (site) this.#enterSite(site, from);
      else this.#follow(path, from);
    }
  }

  #leave(doc: Doc, references: Reference[]): void {
    const { view, roles } = this.#model;
    const isAgentDoc = this.linted.has(doc.path) && !this.#siteOf.has(doc.path);
    for (const reference of references) {
      for (const named of this.#targets(doc, reference)) {
        const target = view.realPath(named) ?? named;
        const site = this.#siteOf.get(target);
        if (site) this.#enterSite(site, doc.path);
        if (!roles.has(target)) this.#enterFolder(target, doc.path);
        else if (!site || (isAgentDoc && !reference.target.includes("*"))) this.#follow(target, doc.path);
      }
    }
  }
}

/** Walks from the hot path through links, imports, paths, globs and folders, over any number of hops. */
export async function findRoutes(model: Model): Promise<Routes> {
  const walk = new RouteWalk(model);
  await walk.run();
  return { cold: walk.cold, reached: walk.reached, linted: [...walk.linted.values()] };
}
