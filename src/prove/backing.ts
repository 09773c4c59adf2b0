// How far the instruction files and lessons stand behind a rule.
import { firstWordsSlug } from "../markdown/prohibitions/sentences.ts";
import { patternWords } from "../policy/patterns.ts";
import { unique } from "../util/collections.ts";
import type { Mention } from "./mentions.ts";
import type { Sentence } from "./sentences.ts";
import { textsAt } from "./targets.ts";
import type { Trial } from "./trial.ts";

/** A ban on `git push --force` is no ban on `git push`. */
function hasFurtherFlag({ commands, project }: Trial, { term }: Mention): boolean {
  const hasFlags = (text: string) =>
    patternWords(text)
      .slice(1)
      .some((word) => word.startsWith("-"));
  return (
    commands.length > 0 &&
    !commands.some((pattern) => hasFlags(pattern) || pattern.includes("*")) &&
    project.runsOf(term).at(-1)?.flags.length !== 0 &&
    hasFlags(term)
  );
}

/** Whether the rule's `from` names the sentence, or another of its paragraph. */
function isCited({ rule, project }: Trial, mention: Mention): boolean {
  const { file, line, endLine, entry } = mention;
  const slugs = entry
    ? [entry.slug]
    : project
        .sentences()
        .paragraphOf(mention)
        .map(({ text }) => firstWordsSlug(text));
  return rule.from.some((name) => {
    const at = Number(name.startsWith(`${file}:`) && Number.parseInt(name.slice(file.length + 1), 10));
    return (line <= at && at <= endLine) || slugs.some((slug) => name.startsWith(`${file}#${slug}`));
  });
}

/** The sentences that forbid what the rule forbids, and those that forbid only one form of it. */
export function bansOf(trial: Trial): { bans: Mention[]; narrower: Mention[] } {
  const stated = trial.mentions.filter(({ says }) => says === "forbids");
  const all = unique([...stated.filter((mention) => isCited(trial, mention)), ...stated]);
  const narrower = hasRequiredForm(trial) ? [] : all.filter((mention) => hasFurtherFlag(trial, mention));
  return { bans: all.filter((mention) => !narrower.includes(mention)), narrower };
}

/** The sentences that show the form that the rule insists on, as `uv run --frozen` for a ban on any other `uv run`. */
export function showingRequiredForm({ rule, lines, commands, project }: Trial): Sentence[] {
  const items = lines.flatMap((line) => (line.kind === "command" ? line.deny : []));
  const flags = items.flatMap((item) => (typeof item === "object" && "run" in item ? (item.without ?? []) : []));
  const own = commands.flatMap(patternWords);
  const marks = [...flags, ...textsAt(rule, "except")].map((text) =>
    patternWords(text)
      .filter((word) => !own.includes(word))
      .join(" "),
  );
  const shown = commands.length ? marks.filter(Boolean) : [];
  return shown.flatMap((mark) => project.sentences().holding(mark.replace(/=?\*.*/, "")));
}

export const hasRequiredForm = (trial: Trial): boolean => showingRequiredForm(trial).length > 0;
