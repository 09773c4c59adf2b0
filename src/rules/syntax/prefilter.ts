import { type AstRule, type Patterns, patternList } from "./patterns.ts";

const wordsOf = (pattern: string): string[] => pattern.replace(/\$+[A-Z_][A-Z_\d]*/g, " ").match(/\w+/g) ?? [];

/** The words of a regex that is only a choice of literals, such as `^(a|b\.c)$`. */
function choicesOf(regex: string): string[] | undefined {
  const choices = regex.replace(/^\^|\$$/g, "").replace(/^\((.*)\)$/, "$1");
  return /^(?:[\w|]|\\\.)+$/.test(choices) ? choices.replaceAll("\\", "").split("|") : undefined;
}

function mayMatchRule(rule: AstRule, text: string): boolean {
  const { pattern, regex, all = [], any, has, inside, follows, precedes } = rule;
  const occurs = (word: string): boolean => text.includes(word);
  return (
    (typeof pattern !== "string" || wordsOf(pattern).every(occurs)) &&
    (regex === undefined || (choicesOf(regex)?.some(occurs) ?? true)) &&
    (any?.some((inner) => mayMatchRule(inner, text)) ?? true) &&
    [...all, has, inside, follows, precedes].every((inner) => !inner || mayMatchRule(inner, text))
  );
}

/** False only if the text lacks a word that every match must hold, so that it need not be parsed. */
export function mayMatch(patterns: Patterns, text: string): boolean {
  return patternList(patterns).some((item) => mayMatchRule(typeof item === "string" ? { pattern: item } : item, text));
}
