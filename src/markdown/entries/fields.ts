import { givesAdvice } from "../grammar/sides.ts";
import type { EntryBlock } from "./blocks.ts";
import { ambiguousDateIn, type DateOrder, datesIn, splitDate } from "./dates.ts";
import type { Entry, EntryKind } from "./entry.ts";
import { type Field, tellsStory } from "./labels.ts";
import { readRecurrence } from "./recurrence.ts";
import { readStatus } from "./status.ts";

const MAX_TITLE = 120;
const MAX_CODE = 400;
const ADVICE: Field[] = ["prevention", "decision", "fix", "learning"];
/** Longer text in brackets is real: agents keep a template's brackets around what they fill in. */
const PLACEHOLDER =
  /\[[^[\]]{0,45}\]|<[^<>]{0,45}>|\{[^{}]{0,45}\}|\b(?:TODO|TBD)\b|^\([^()]{0,45}\)$|[\w ]{1,30}: (?:…|\.\.\.)/g;
const MAY_HOLD_PLACEHOLDER = /[[<{(…]|\.\.\.|TODO|TBD/;
/** The title of a template that nobody filled in: `Issue: [Description]`, `{Short Title}`. */
const UNFILLED_TITLE =
  /[[{<](?:(?:brief|short|descriptive|another|pattern|lesson|issue) ){0,3}(?:title|description|name|date: YYYY-MM-DD)[\]}>]$/i;
/** What `.learnings` records have in place of a title. */
const CATEGORY = /^(?:correction|insight|knowledge[_ ]gap|best[_ ]practice)$/i;

const sentencesOf = (text: string) => text.split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs)\.) (?=[A-Z`])|(?<=。)/);

/** Bullets and headings as one text, in which each still ends its sentence. */
const asProse = (parts: string[]): string =>
  parts
    .filter(Boolean)
    .reduce((text, part) => (text ? `${text}${/[\p{L}\p{N}`)]$/u.test(text.slice(-1)) ? "." : ""} ${part}` : part), "");

const isBlank = (text: string): boolean =>
  !/\p{L}{2}/u.test(MAY_HOLD_PLACEHOLDER.test(text) ? text.replace(PLACEHOLDER, "") : text);

function shorten(text: string): string {
  const sentence = (sentencesOf(text.slice(0, 2 * MAX_TITLE))[0] as string).replace(/[.。]$/, "");
  if (sentence.length <= MAX_TITLE) return sentence;
  const cut = sentence.slice(0, MAX_TITLE).replace(/[,;:]? \S*$/, "");
  return `${cut.split("`").length % 2 ? cut : cut.slice(0, cut.lastIndexOf("`")).trimEnd()}…`;
}

/** The entry that a draft holds, without its slug; nothing for a template or an empty heading. */
export function readEntry(
  draft: EntryBlock,
  file: string,
  fileKind: EntryKind,
  order?: DateOrder,
): Omit<Entry, "slug"> | undefined {
  const { form, title, passages, line, column, endLine } = draft;
  const textOf = (field: Field) =>
    passages
      .filter((passage) => passage.field === field && passage.text && !passage.isCode)
      .map(({ text }) => text)
      .join(" ");
  const told = passages.filter(({ field }) => !field || tellsStory(field));
  const prose = told.filter(({ isCode, text }) => text && !isCode).map(({ text }) => text);
  const hasHeading = form === "heading" || form === "file";
  if (title.isDated && !hasHeading && prose[0]) prose[0] = splitDate(prose[0]).rest;
  const text = prose.join(" ").trim();
  const code = told.flatMap(({ isCode, text }) => (isCode ? [text.replaceAll("\r", "")] : [])).join("\n");
  if (isBlank(text.slice(0, 2000)) && (!code || /YYYY/.test(title.full))) return undefined;
  if (!datesIn(title.full).length && UNFILLED_TITLE.test(title.full)) return undefined;

  const kind = title.kind ?? fileKind;
  const ownTitle = CATEGORY.test(title.text) ? "" : title.text.replaceAll("~~", "").replace(/[.:]$/, "");
  const inLead = hasHeading
    ? undefined
    : /\(([^()]{8,30})/.exec(text.slice(title.full.length, title.full.length + 40))?.[1];
  const stamps = [textOf("date"), title.stamp, inLead, draft.groupDate].filter(Boolean).join("; ");
  const [date] = datesIn(stamps, order);
  const adviceUnder = (field: Field) =>
    asProse(passages.filter((passage) => passage.field === field && !passage.isCode).map(({ text }) => text));
  const labelled = ADVICE.map(adviceUnder).find(
    (advice) => advice && !/^(?:no|none|n\/a|see above|-)\.?$/i.test(advice),
  );
  const directives = () => sentencesOf(asProse(prose)).filter(givesAdvice);
  const prevention = labelled ?? (form === "item" && text.length < 500 ? text : directives().slice(0, 3).join(" "));
  const enforcement = textOf("enforcement");
  return {
    kind,
    form,
    file,
    line,
    column,
    endLine,
    title: textOf("title") || ownTitle || shorten(textOf("problem") || text),
    number: title.number,
    date,
    ambiguousDate: date ? undefined : ambiguousDateIn(stamps),
    prevention: prevention.replace(/^YES\b[ :—–-]*/, "").replace(/^\[([^[\]]*)\]$/, "$1") || undefined,
    hasPreventionLabel: (labelled && labelled === adviceUnder("prevention")) || undefined,
    text,
    code: code.slice(0, MAX_CODE) || undefined,
    enforcement: /^(?:no(?:ne|t)?\b|n\/a|-?$)/i.test(enforcement) ? undefined : enforcement,
    ...readStatus(draft, kind, title.isRecord || /(?:^|\/)solutions\//.test(file)),
    ...readRecurrence(draft, date),
  };
}
