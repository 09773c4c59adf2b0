import type { Example } from "../model/document.ts";
import type { Rule } from "../rules/kind.ts";
import { kindNamed } from "../rules/kinds.ts";
import { ruleFrom } from "../rules/load.ts";
import { packSpecs } from "../rules/packs.ts";
import { failedExamples } from "../rules/prove.ts";
import type { Draft } from "./draft.ts";

let packRules: Rule[] | undefined;

async function shareBlocked(rule: Rule, examples: Example[]): Promise<number> {
  const cases = [];
  for (const example of examples) {
    if (example.expect === "blocked") cases.push(...((await kindNamed(rule.kind)?.tryExample?.(rule, example)) ?? []));
  }
  return cases.filter(({ blocked }) => blocked).length / cases.length;
}

/**
 * The pack's version of a compiled rule, which knows more spellings. It fits if it agrees with every example of the
 * compiled rule, and is mostly about the same thing: a pack rule that forbids much else is not what the author asked for.
 */
export async function packCopy(draft: Draft, compiled: Rule): Promise<(Draft & { copyOf: string }) | undefined> {
  const narrowed = ["files", "except", "allow"].some((key) => key in draft.options);
  if (draft.level || narrowed || !draft.examples.length) return undefined;
  packRules ??= packSpecs().flatMap((spec) => ruleFrom(spec).rules);
  for (const rule of packRules) {
    if (rule.kind !== draft.kind || rule.level !== "deny") continue;
    if ((await failedExamples({ ...rule, examples: compiled.examples })).length) continue;
    if (!((await shareBlocked(compiled, rule.examples)) > 0.5)) continue;
    const examples = [...rule.examples, ...draft.examples.filter(({ expect }) => expect === "allowed")];
    return {
      ...draft,
      id: rule.id,
      title: rule.title,
      options: rule.options as Draft["options"],
      examples,
      copyOf: rule.file,
    };
  }
  return undefined;
}
