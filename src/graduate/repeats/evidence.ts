import type { Group } from "./groups.ts";
import { placeOf } from "./marks.ts";
import { vectorOf } from "./similarity.ts";
import { isGeneric, type Term } from "./terms.ts";

const SHOWN = 5;

/** The terms that do most to hold a group together. */
function sharedTerms({ points, sum = new Map() }: Group): Term[] {
  const isCommon = (term: Term) => points.filter((point) => vectorOf(point).has(term)).length > points.length / 2;
  const telling = [...sum].filter(([term]) => term.kind !== "pair" && !isGeneric(term)).sort((a, b) => b[1] - a[1]);
  return telling
    .slice(0, 8 * SHOWN)
    .map(([term]) => term)
    .filter(isCommon);
}

/** Why a group counts as a repeat, one sentence each. */
export function evidenceFor(group: Group): string[] {
  const { points, marks } = group;
  const counted = points
    .filter(({ entry }) => entry.occurrences > 1)
    .map(({ entry }) => `${placeOf(entry)} says that it has happened ${entry.occurrences} times.`);
  const shared = sharedTerms(group);
  const subject = points.length === 2 ? "Both" : "Most";
  const sentence = (kind: Term["kind"], verb: string, quote: string) => {
    const texts = shared.filter((term) => term.kind === kind).map(({ text }) => quote + text + quote);
    return texts.length ? [`${subject} ${verb} ${texts.slice(0, SHOWN).join(", ")}.`] : [];
  };
  const why = [
    ...counted,
    ...new Set(marks),
    ...sentence("ban", "forbid", "`"),
    ...sentence("name", "name", "`"),
    ...sentence("word", "use the words", ""),
  ];
  return why.length ? why : ["Each is worded much like another of them."];
}
