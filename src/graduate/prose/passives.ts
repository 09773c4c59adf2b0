import { oneOf, pattern, SEPARATOR, TERM, TERM_LIST } from "./words.ts";

export const NOT = oneOf`
  (?:must|should|shall|may|will|can) (?:never|not)|mustn't|shouldn't|(?:can't|cannot)(?= be (?:used|imported|edited|modified))|(?:is|are)(?: not| never|n't) (?:allowed|permitted|meant|supposed) to
  (?:is|are) (?:forbidden|prohibited|banned|barred) (?:to|from)|(?:is|are) (?:not|never) to`;
const IS =
  "(?:is|are|remains?|stays?|(?:must|should) (?:stay|remain|be(?: left| treated as)?))(?: (?:strictly|now|also|both|all|absolutely|completely))*";
/** As in "is insecure and not allowed". */
const FIRST = "(?:(?: [\\w-]+){1,4},? and(?: therefore)?)?";
export const PEOPLE =
  "(?:the |a |our )?(?:[\\w-]+ )?(?:CI|humans?|people|maintainers?|me|user|owner|operators?|bot|workflow|pipeline|job|team|manager|engineers?|lead|admins?|reviewers?)";

/** Participles, by the verb that the grammar knows them as. */
const ACTIVE: Record<string, string> = {
  run: "run|executed|invoked|started",
  use: "used|added|passed|introduced|enabled|referenced",
  call: "called|instantiated|thrown|raised",
  "assign to": "assigned(?: to\\b)?",
  import: "imported|required",
  edit: "(?:hand-)?edited|modified|changed|touched|updated|(?:over)?written(?: to\\b)?|altered|patched",
  read: "read|opened|printed|viewed|inspected",
  access: "accessed",
  delete: "deleted|removed",
  commit: "committed|checked in|merged|shipped",
  copy: "copied|logged|shared|moved|renamed|created",
};
const PARTICIPLE = `(?:${Object.values(ACTIVE).join("|")})`;
const PARTICIPLES = `(?:manually |directly )?(${PARTICIPLE}(?:(?:,? or |, )${PARTICIPLE})*)`;

const activeVoice = (participles: string): string =>
  Object.entries(ACTIVE).reduce(
    (verbs, [verb, forms]) => verbs.replace(new RegExp(`\\b(?:${forms})\\b`, "gi"), verb),
    participles,
  );

/** What can be said of a thing to forbid it, and the verb that it forbids. `$1` is the predicate's own verb. */
const PREDICATES: [predicate: string, verb: string][] = [
  [`${NOT}(?: ever)? be ${PARTICIPLES}`, "$1"],
  [`(?:is|are) never ${PARTICIPLES}(?= by hand| manually| directly)`, "$1"],
  [`(?:is|are)(?: not|n't) (?:yours|ours|for (?:you|agents)) to (\\w+(?: or \\w+)?)`, "$1"],
  [
    `(?:should|must|may|can) only (?:ever )?be (?:changed|edited|modified|updated|written) (?:by|via|through|with) [^,]+`,
    "edit",
  ],
  [`(?:is|are)(?: not|n't) something (?:you|agents|to)(?: should| may| ever)* (\\w+)`, "$1"],
  [
    `${NOT} (?:ever )?(?:appear|show up|occur|be left|be present|(?:reach|land in|end up in|make it (?:in)?to) (?:an? |the )?(?:commit|PR|main|repo\\w*|code ?base))`,
    "use",
  ],
  [
    `${IS}${FIRST} (?:read[- ]only|immutable|frozen|untouchable|untouched|unchanged|hands-off|alone|write-protected)(?: (?:inputs?|data|copies|references?))?`,
    "edit",
  ],
  [
    `${IS}${FIRST} (?:off[- ]limits|out of bounds)(?! to read| for reading)(?: (?:for|to) (?:edit|chang|writ|modif)\\w+)?`,
    "touch",
  ],
  [
    `${IS}${FIRST} (?:forbidden|prohibited|banned|disallowed|outlawed|unacceptable|taboo|verboten|ruled out|on the (?:banned|forbidden|deny) ?list|blocked(?= for agents)|a no-go|a no-no|out of the question|off the table|(?:not|never) (?:allowed|permitted|acceptable|accepted|tolerated|wanted|ok|okay|an option|welcome)|never the (?:right \\w+|answer|fix|solution))(?! to (?!agents|you)| from \\w+ing)(?: (?:project|repo)-wide| globally)?`,
    "",
  ],
  [
    `(?:isn't|aren't) (?:allowed|permitted|an option)(?! to )|ha(?:s|ve) no place|(?:does not|doesn't|do not|don't) belong`,
    "",
  ],
  [
    `(?:belongs? to|(?:is|are) reserved for|(?:should|must|may|can) (?:only )?(?:ever )?be (?:run|done) (?:only )?by|(?:is|are) (?:only )?(?:for|run by)) ${PEOPLE}(?: only| alone| to run|,? (?:and )?not (?:for )?(?:you|agents?))?(?=$|,)|(?:is|are) (?:done|run|handled) (?:by|from|in) ${PEOPLE},? (?:and )?(?:never|not)(?= by hand| manually| locally)|(?:is|are) (?:CI|human)-only|(?:is|are) ${PEOPLE}'s (?:job|call|responsibility)(?:, not yours)?`,
    "run",
  ],
];
const READERS = PREDICATES.map(([predicate, verb]) => ({
  shape: pattern`^(?<subject>.+?) (?:${predicate})(?<tail>(?!\w).*)`,
  verb,
}));

/** In "`X` is generated and must not be edited", the first predicate only gives the reason. */
const FIRST_PREDICATE = pattern`(?<=${TERM}\)?)(?!${SEPARATOR}${TERM}|\)|,? \(?(?:except|outside|other than|apart from|but|in|under) ).*\band(?: (?:it|they|therefore|so))?$`;

const ONLY_IN = pattern`^(${TERM_LIST}) (?=.*\bonly\b)(?:(?:may|can|must|should) (?:only )?be|${IS}(?: only)?) (used|called|imported|read|accessed|instantiated|allowed|permitted)(?: only)? (?:in|inside|from|within|under|by) (.+?)(?: only)?$`;

const EDITS_ARE_LOST = pattern`^(?:(?:any|all|manual|hand|direct|your) )*(?:edits?|changes?)(?: you make)?(?: (?:to|in|under) (${TERM_LIST})| there| to (?:it|them))? (?:will be|are|is|gets?) (?:lost|overwritten|discarded|rejected|reverted)`;
const BELONGS_ONLY = pattern`^(?=.*\bonly\b)(?:(?:calls to|uses? of) )?(${TERM_LIST}(?: \w+)??) (?:only )?(?:belongs?|(?:may |can )?(?:only )?appears?) (?:only )?in (${TERM_LIST})(?: only)?$`;
const CONFINED = pattern`^(.+) (?:is|are) (?:restricted|confined) to (${TERM_LIST})$`;
const ON_NO_ACCOUNT =
  /^(?:under no circumstances|at no point|on no account) (?:should|may|must|is|are) (.+?)(?: to)? be /i;
const NOTHING_IN = pattern`^(?:nothing|no files?) (?:in|under|inside) (.+?) (?:may|should|must|can|is to)(?: ever)? be ${PARTICIPLES}(?: by hand| manually| directly)?$`;

/** A clause whose subject is the thing forbidden, as the phrase that would follow "never". */
export function passivePhrase(written: string): string | undefined {
  const clause = written.replace(ON_NO_ACCOUNT, "$1 must not be ");
  const [, thing, participle = "", place] = ONLY_IN.exec(clause) ?? [];
  if (thing) return `${activeVoice(participle).replace(/allowed|permitted/i, "use")} ${thing} outside ${place}`;
  const [, belonging, home] = BELONGS_ONLY.exec(clause) ?? CONFINED.exec(clause) ?? [];
  if (home) return `use ${belonging?.replace(/^(?:access to|(?:direct )?use of) /i, "")} outside ${home}`;
  const generated = EDITS_ARE_LOST.exec(clause);
  if (generated) return `edit ${generated[1] ?? "it"}`;
  const [, where, done] = NOTHING_IN.exec(clause) ?? [];
  if (done) return `${activeVoice(done)} ${where}`;
  for (const { shape, verb } of READERS) {
    const match = shape.exec(clause);
    if (!match?.groups) continue;
    const { subject = "", tail } = match.groups;
    const object = subject.replace(FIRST_PREDICATE, "");
    const deed = verb === "$1" ? activeVoice(match[2] as string) : /^\w+ing\b/.test(object) ? "" : verb;
    return `${deed} ${object}${tail}`.trim();
  }
  return undefined;
}

export const ONLY_PEOPLE = pattern`^(?:only (?:${PEOPLE}|\w+(?:-\w+)*(?= may (?:edit|change|modify|touch|update) )) (?:may |can |should |is allowed to |are allowed to )?(?:ever )?(run|edit|change|modify|touch|update)s? (.+)|leave (${TERM_LIST}) to ${PEOPLE})$`;
