import { firstWordsSlug } from "../../markdown/prohibitions/sentences.ts";
import { loadModel, type Model } from "../../model/model.ts";
import { placeOfName } from "../../model/source-names.ts";
import type { RepoView } from "../../repo/view.ts";
import type { Rule } from "../../specs/kind.ts";
import { once } from "../../util/collections.ts";
import { changeOf } from "../references/mentions.ts";
import { destinationOf, renamesIn, withCommittedRenames } from "../references/renames.ts";
import { renameInSpec } from "../references/spec-fixes.ts";
import type { LintContext, LintFinding, LintRule } from "../rule.ts";

const ID = "changed-source";
const fileIn = (name: string): string | undefined => /^(?!\w+:\/\/)(.+\.\w+)(?:#[^#]+|:\d+)$/.exec(name)?.[1];

const BLOCK_BREAK = /\n\s*\n|\n(?=[-*+] )/;

const wordsIn = (text = ""): string => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");

const modelsWithProse = new WeakMap<Model, Model>();

async function withProse(model: Model): Promise<Model> {
  const full = modelsWithProse.get(model) ?? (await loadModel(model.view, model.config));
  modelsWithProse.set(model, full);
  return full;
}

/** What the named statement or entry asks for, without its markup. Nothing if it is not there. */
async function wordsOf(given: Model, name: string): Promise<string | undefined> {
  const entry = placeOfName(given, name)?.entry;
  // An entry's story grows with each recurrence, and only its advice made the rule.
  if (entry) return wordsIn(entry.prevention ?? entry.title);
  const model = await withProse(given);
  const place = placeOfName(model, name);
  if (!place) return undefined;
  const { file, line } = place;
  const statements =
    model.docs.find(({ path }) => path === file)?.prohibitions.filter((found) => found.line === line) ?? [];
  const statement = statements.find(({ slug }) => name.endsWith(`#${slug}`)) ?? statements[0];
  return wordsIn(statement?.text ?? model.view.read(file)?.split("\n")[line - 1]);
}

/** The paragraphs and list items that hold every word of a `FILE#slug`, in whatever markup. */
function blocksNamed(view: RepoView, name: string): string {
  const [, file = "", slug = ""] = /^(.+)#([^#]+)$/.exec(name) ?? [];
  const holdsSlug = (block: string): boolean => {
    const words = new Set(firstWordsSlug(block, Infinity).split("-"));
    return slug.split("-").every((word) => words.has(word));
  };
  return (view.read(file) ?? "").split(BLOCK_BREAK).filter(holdsSlug).join("\n").trim();
}

/** Whether a source is plainly there and as it was. Only where that is in doubt is the prose worth reading. */
function isIntact(model: Model, name: string, before: Model | undefined): boolean {
  const place = placeOfName(model, name);
  if (!place || !before) return Boolean(place);
  if (place.entry || placeOfName(before, name)?.entry) return false;
  const blocks = blocksNamed(model.view, name);
  return blocks !== "" && blocks === blocksNamed(before.view, name);
}

async function faultOf(
  context: LintContext,
  rule: Rule,
  name: string,
  modelBefore: () => Promise<Model | undefined>,
): Promise<Pick<LintFinding, "message" | "fix"> | undefined> {
  const { model } = context;
  const { view } = model;
  const file = fileIn(name);
  const files = changeOf(context)?.files ?? [];
  const isSourceChanged = files.some(({ oldPath }) => oldPath === file);
  const isSpecChanged = files.some(({ path }) => path === rule.file);
  if (!file || (context.change && !isSourceChanged && !isSpecChanged)) return undefined;
  const before = isSourceChanged && !isSpecChanged ? await modelBefore() : undefined;
  if (isIntact(model, name, before)) return undefined;
  const now = await wordsOf(model, name);
  const was = before && (await wordsOf(before, name));
  if (now !== undefined) {
    const isReworded = was !== undefined && was !== now && rule.kind !== "triage";
    return isReworded
      ? { message: `${name}, which this rule came from, is reworded. Check that the rule still says the same.` }
      : undefined;
  }
  if (context.change && before && was === undefined) return undefined;
  const moved =
    !view.kind(file) &&
    destinationOf(view, withCommittedRenames(view, renamesIn(changeOf(context)), { paths: [file] }), file);
  const fix = moved ? renameInSpec(rule.file, view.read(rule.file) ?? "", file, moved, "from") : [];
  if (fix.length) return { message: `${file}, which this rule came from, is now ${moved}. Correct "from".`, fix };
  return {
    message: `${name}, which this rule came from, is reworded or removed. If the rule still holds, correct "from" or take that name out.`,
  };
}

export const changedSource: LintRule = {
  id: ID,
  onChange: "own",
  async run(context) {
    const { docs, model } = context;
    if (!docs.some(({ spec }) => spec?.frontmatter.data.from)) return [];
    const modelBefore = once(async () => {
      const before = changeOf(context)?.before;
      return context.change ? context.modelBefore() : before && loadModel(before, model.config, model.reading);
    });
    const findings: LintFinding[] = [];
    for (const rule of (await context.ruleSet()).rules.filter(({ pack }) => !pack)) {
      for (const [index, name] of rule.from.entries()) {
        const fault = await faultOf(context, rule, name, modelBefore);
        const { line = 1, column = 1 } = rule.positions[`from/${index}`] ?? rule.positions.from ?? {};
        if (fault)
          findings.push({ rule: ID, severity: "warning", file: rule.file, line, column, text: name, ...fault });
      }
    }
    return findings;
  },
};
