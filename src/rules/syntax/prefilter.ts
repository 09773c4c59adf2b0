import { type AstRule, type Patterns, patternList } from "./patterns.ts";

const wordsOf = (pattern: string): string[] => pattern.replace(/\$+[A-Z_][A-Z_\d]*/g, " ").match(/\w+/g) ?? [];

/** The words of each choice in a plain regex, such as `^(df|\w+_df|a\.b)$`. One empty choice for any other. */
function choicesOf(regex: string): string[][] {
  const choices = regex
    .replace(/^\^|\$$/g, "")
    .replace(/^\(([^()]*)\)$/, "$1")
    .replace(/\\[wsd][*+]?|\\[b.]/g, " ");
  return /^[\w| :=!<>`-]+$/.test(choices) ? choices.split("|").map((choice) => choice.split(" ")) : [[]];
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
      (regex === undefined || choicesOf(regex).some(occur)) &&
      (any?.some((inner) => may(inner, utils)) ?? true) &&
      [...all, has, inside, follows, precedes].every((inner) => may(inner, utils)) &&
      may(util, others)
    );
  }
  return patternList(patterns).some((item) => may(typeof item === "string" ? { pattern: item } : item, patterns.utils));
}
