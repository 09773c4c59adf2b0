import type { Prohibition } from "../../model/prohibitions/prohibition.ts";
import { sentencesOf } from "../../model/prohibitions/sentences.ts";
import { type Action, ANY_VERB, deedIn } from "./action.ts";
import { clausesOf, prepare } from "./clauses.ts";
import { alternativesIn, readSequel, readSetting } from "./context.ts";
import { framed } from "./frames.ts";
import { glossIsExact } from "./glosses.ts";
import { type Limits, noLimits, readLimits } from "./limits.ts";
import { antecedent, objectsIn } from "./objects.ts";
import { type Negation, negationIn } from "./polarity.ts";
import { isCommand, isPath, Terms } from "./terms.ts";
import { CONDITION, pattern, TERM } from "./words.ts";

/** One thing that a statement forbids, with all that narrows it. */
export interface Ban extends Limits {
  actions: Action[];
  verb: string;
  objects: string[];
  /** The words around the objects, which may say what sort of thing they are. */
  words: string;
  /** The scope that its label, headings or subject give. */
  setting: string[][];
  alternatives: string[];
  /** For a mere preference: whatever reason is given. */
  preference?: string;
}

/** A clause among the others of its statement. */
interface Surroundings {
  terms: Terms;
  above: string[];
  /** The sentence before, then the statement's earlier clauses. */
  before: string[];
  earlier: string[];
  later: string[];
}

const NEXT_DEED = pattern`(?<=${TERM}(?: \w+)?),? (?:or|nor|and) (?=${ANY_VERB} )`;
/** In "use X for Y, not Z", the words from "for" on narrow the rule too. */
const AFTER_ALTERNATIVE = pattern`(?<!^) (?=(?:for|in|inside|under|when|whenever|if|on|during|while|to|where|before|after|unless)\b)(.*)`;

function objectsOf(phrase: string, { terms, before, earlier }: Surroundings) {
  const deed = deedIn(phrase);
  const { named, gloss, tail } = objectsIn(deed.rest);
  const objects = terms.in(named);
  if (gloss && !glossIsExact(deed, gloss, objects)) return undefined;
  if (named)
    return {
      deed: gloss && !objects.every(isPath) ? { ...deed, verb: "use", actions: ["use" as const] } : deed,
      objects,
      tail,
    };
  const onFiles = deed.actions.some((action) => action === "edit" || action === "read");
  const fits = (list: string) =>
    terms
      .in(list)
      .every((term) =>
        onFiles ? isPath(term) : deed.actions.includes("run") ? isCommand(term) || isPath(term) : !term.endsWith("/"),
      );
  const meant = deed.actions.length ? antecedent([...before, ...earlier], fits) : undefined;
  return meant ? { deed, objects: terms.in(meant), tail } : undefined;
}

function banOf({ lead, phrase, instead, soft }: Negation, around: Surroundings): Ban | undefined {
  const { terms, above, before, earlier, later } = around;
  const found = objectsOf(phrase, around);
  if (!found) return undefined;
  const { deed, objects, tail } = found;
  const [limits, setting] = [noLimits(), noLimits()];
  const narrowing = AFTER_ALTERNATIVE.exec(instead ?? "")?.[1] ?? "";
  const [own = "", advice = ""] = tail.split(/,(?: and| but)? (?=(?:use|run|call|prefer|always|edit|just) )/i);
  const understood =
    [lead, own, narrowing].every((words) => readLimits(words, limits, terms)) &&
    readSetting([...above, ...earlier], setting, terms) &&
    readSequel(later, objects, limits, terms);
  if (!understood) return undefined;
  if (limits.there || (!setting.scope.length && !limits.scope.length)) {
    const place = antecedent(limits.there ? [...before, ...earlier] : before, (list) =>
      terms.in(list).every((term) => isPath(term) && !objects.includes(term) && (limits.there || term.endsWith("/"))),
    );
    if (place) (limits.there ? limits : setting).scope.push(terms.in(place));
    else if (limits.there && !setting.scope.length) return undefined;
  }
  const advising = [
    `use ${instead ?? ""}`,
    advice,
    ...later,
    ...earlier.filter((clause) => /^(?:always |only )?(?:use|run)\b/i.test(clause)),
  ];
  return {
    ...limits,
    ...{ actions: deed.actions, verb: deed.verb, objects, words: phrase.replace(tail, ""), setting: setting.scope },
    alternatives: alternativesIn(advising, objects, terms),
    preference: soft ? [limits.reasoned || own.includes("(") ? own : "", ...later].join(" ").trim() : undefined,
  };
}

/** "Never edit A or run B" is two bans. A condition at its end may hold for both, so it sinks both. */
function bansOf(negation: Negation, around: Surroundings): Ban[] {
  const phrases = negation.phrase.split(NEXT_DEED);
  const bans = phrases.map((phrase) => banOf({ ...negation, phrase }, around));
  const last = bans.at(-1);
  if (!last && (CONDITION.test(phrases.at(-1) as string) || / and /.test(negation.phrase))) return [];
  return bans.flatMap((ban) => (ban ? [{ ...ban, ask: ban.ask || last?.ask }] : []));
}

/** Reads a statement, clause by clause. A statement that the grammar does not wholly understand yields nothing. */
export function bansIn(prohibition: Prohibition): Ban[] {
  const terms = new Terms();
  const read = (text = "") => sentencesOf(text).flatMap((sentence) => clausesOf(prepare(sentence, terms)));
  const { text, above } = framed(prohibition);
  const clauses = read(text);
  const negations = clauses.map(negationIn);
  if (!negations.some(Boolean)) return [];
  const context = { terms, above: above.flatMap((label) => read(label)), before: read(prohibition.before) };
  const after = read(prohibition.after);
  return negations.flatMap((negation, index) => {
    const around = { ...context, earlier: clauses.slice(0, index), later: [...clauses.slice(index + 1), ...after] };
    return negation ? bansOf(negation, around) : [];
  });
}
