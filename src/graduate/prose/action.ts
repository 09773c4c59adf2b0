import { oneOf, pattern } from "./words.ts";

/** `use` leaves it to the object to say what is meant. */
export type Action = "run" | "use" | "call" | "import" | "edit" | "create" | "delete" | "read" | "access" | "other";

const VERBS: [Action, string][] = [
  [
    "import",
    oneOf`(?:deep-)?import(?:s|ing)?(?: of)?|requir(?:e|ing)|depend(?:ing|enc(?:y|ies))? on|pull(?:ing)?(?: in)?|bring(?:ing)?(?: in| back)?`,
  ],
  [
    "run",
    oneOf`run(?:ning)?|re-?run|execut(?:e|ing)|invok(?:e|ing)|start(?:ing)?|launch(?:ing)?|issue|type(?! anything| things| values)|do(?:ing)?|try|shell out to|spin up|kick off|trigger|fire`,
  ],
  [
    "edit",
    oneOf`
      (?:hand[- ])?(?:edit(?:s|ing)?(?: to)?|modif(?:y|ying|ications to)|patch(?:ing)?)|chang(?:e|ing|es(?: to)?)|bump|fix(?: bugs| things| anything)?(?= in )|hand-writ(?:e|ing)|write(?= there| (?:it|them) (?:by hand|manually))|mess with|tamper with|append to|touch(?:ing)?|updat(?:e|ing)|alter(?:ing)?
      (?:over|re)writ(?:e|ing)|(?:writ(?:e|es|ing)|sav(?:e|ing)|put|place|drop|store)(?: (?:directly|anything|(?:any )?files|output))* (?:to|into|in|under|inside)|tweak|customi[sz]e|adjust|revise|mak(?:e|ing) (?:any |manual |direct )*(?:changes|edits|modifications)(?: to)?`,
  ],
  ["create", oneOf`creat(?:e|ing)`],
  [
    "other",
    oneOf`(?:re)?format|regenerate|copy|log|share|paste|expose|upload|search|grep|source|stage|list|quote|summari[sz]e`,
  ],
  ["delete", oneOf`delet(?:e|ing)|remov(?:e|ing)|mov(?:e|ing)|renam(?:e|ing)`],
  [
    "read",
    oneOf`read(?:s|ing)?(?: from)?|open(?:ing)?|cat|echo|dump|print(?:ing)?|view(?:ing)?|look(?:ing)? (?:at|into)|look|inspect|display|load|peek (?:at|into)|pok(?:e|ing) around|browse|examine|explore|scan`,
  ],
  ["access", oneOf`access(?:ing| to)?`],
  ["call", oneOf`call(?:s|ing)?(?: to)?|instantiat(?:e|ing)|construct|throw|raise|cast(?:ing)? to|assign(?:ing)? to`],
  [
    "use",
    oneOf`
      us(?:e|es|age) of|us(?:e|ing)|reach(?:ing)? for|resort to|fall back (?:to|on)|(?:re)?introduc(?:e|ing)
      add(?:ing)?|writ(?:e|ing)|leav(?:e|ing)|put(?:ting)?|pass(?:ing)?|set(?:ting)?|includ(?:e|ing)|contain|declare|(?:annotate|type) (?:anything|things|values) as|define|mark (?:an? |any )?tests?(?: as| with)?|reference
      commit(?:ting)?|hard-?cod(?:e|ing)|catch(?:ing)?|rescue|check in|ship|sprinkle|install|let|allow|have|want|accept`,
  ],
];

const MANNER = oneOf`ever,?|again|otherwise|manually|directly|casually|even|direct|manual|any|the|(?:attempt|try|be tempted|want (?:you|agents?|anyone)) to|(?:go|waste \w+)(?= \w+ing)|(?:new|further|more)(?= (?:imports|uses|calls|edits|changes) )|think (?:about|of)|you|(?:under any circumstances|for any reason),?`;
const JOINER = oneOf`,? (?:or|and|nor) |, |/`;
const READERS = VERBS.map(([action, verbs]) => ({
  action,
  verb: pattern`^${JOINER}?(?:${MANNER} )*(${verbs})(?![\w'-])`,
}));

const ATTEMPT = /^(?:ever |(?:attempt|try) to )+/i;

export const ANY_VERB = `(?:${VERBS.map(([, verbs]) => verbs).join("|")})`;

export interface Deed {
  /** Empty when the phrase starts with no verb that is known here. */
  actions: Action[];
  /** The last verb, as written. */
  verb: string;
  rest: string;
}

/** Step 2: the verbs at the start of a phrase, such as "read or modify". */
export function deedIn(phrase: string): Deed {
  const deed: Deed = { actions: [], verb: "", rest: phrase.replace(ATTEMPT, "") };
  for (;;) {
    const reader = READERS.find(({ verb }) => verb.test(deed.rest));
    const [words, verb = ""] = reader?.verb.exec(deed.rest) ?? [];
    if (!reader || !words) return { ...deed, rest: deed.rest.trim() };
    deed.actions.push(reader.action);
    deed.verb = verb.toLowerCase();
    deed.rest = deed.rest.slice(words.length);
  }
}
