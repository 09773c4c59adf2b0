import { type AstRule, type Patterns, patternList } from "./patterns.ts";

const wordsOf = (pattern: string): string[] => pattern.replace(/\$+[A-Z_][A-Z_\d]*/g, " ").match(/\w+/g) ?? [];

/** A group's opening, an escape, a class or one character, then its repeat. */
const ATOM = /(\(\?:|\\.|\[\^?(?:\\.|[^\]\\])+\]|.)([*+?]|\{[\d,]+\})?\??/gs;
/** Flags, named groups, nested classes and escapes with an argument. */
const UNREAD = /\(\?[^:]|\[[^\]]*\[|\[\^?\]|\\[xuUpP]|\\b\{/;
const LITERAL = /^([^\\.^$[]|\\[^\w<>])$/;

/** False only if the text lacks a run of literals that every match of a Rust regex holds. The regex is never run. */
function regexMayMatch(regex: string, text: string): boolean {
  if (UNREAD.test(regex.replace(/\\[[\]]/g, ""))) return true;
  const atoms = regex.matchAll(ATOM);
  function group(): boolean {
    let [earlierChoice, thisChoice, run] = [false, true, ""];
    for (let next = atoms.next(); ; next = atoms.next()) {
      const [, atom = ")", repeat = ""] = next.value ?? [];
      const isOptional = repeat !== "" && repeat !== "+";
      const isLiteral = LITERAL.test(atom) && !"(|)".includes(atom);
      if (isLiteral && !isOptional) run += atom.at(-1);
      if (isLiteral && !repeat) continue;
      thisChoice &&= text.includes(run);
      run = "";
      if (atom === ")") return earlierChoice || thisChoice || isOptional;
      if (atom === "|") [earlierChoice, thisChoice] = [earlierChoice || thisChoice, true];
      else if (atom.startsWith("(")) thisChoice = group() && thisChoice;
    }
  }
  return group();
}

/** False only if the text lacks a word that every match must hold, so that it need not be parsed. */
export function mayMatch(patterns: Patterns, text: string): boolean {
  const occur = (words: string[]): boolean => words.every((word) => text.includes(word));
  function may(rule: AstRule | undefined, utils: Patterns["utils"]): boolean {
    if (!rule) return true;
    const { pattern, regex, matches, all = [], any, has, inside, follows, precedes } = rule;
    // A util is left out of its own search, since it may refer to itself.
    const { [String(matches)]: util, ...others } = utils ?? {};
    return (
      (typeof pattern !== "string" || occur(wordsOf(pattern))) &&
      (regex === undefined || regexMayMatch(regex, text)) &&
      (any?.some((inner) => may(inner, utils)) ?? true) &&
      [...all, has, inside, follows, precedes].every((inner) => may(inner, utils)) &&
      may(util, others)
    );
  }
  return patternList(patterns).some((item) => may(typeof item === "string" ? { pattern: item } : item, patterns.utils));
}
