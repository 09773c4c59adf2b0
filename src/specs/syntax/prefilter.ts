import { type AstRule, type Patterns, patternList } from "./patterns.ts";

const wordsOf = (pattern: string): string[] => pattern.replace(/\$+[A-Z_][A-Z_\d]*/g, " ").match(/\w+/g) ?? [];

/** A regex as the literal text that it needs: choices, each a sequence of runs and groups. */
type Choices = (string | Choices)[][];

/** A run of literals, or else a group's opening, an escape, a class or one character; then its repeat. */
const TOKEN =
  /(?:((?:[^\\.^$[()|*+?{]|\\[^\w<>])+)|(\(\?(?::|<?[=!])|\\.|\[(?:\\.|[^\]\\])+\]|.))([*+?]|\{[\d,]+\})?\??/gs;
/** Flags, named groups, nested classes and escapes with an argument. */
const UNREAD = /\(\?(?!:|<?[=!])|\[\[|\[:|\[\^?\]|\\[xuUpPc\d]|\\b\{/;

const parsed = new Map<string, Choices>();

function readGroup(tokens: RegExpExecArray[]): Choices {
  const choices: Choices = [[]];
  for (let token = tokens.shift(); token; token = tokens.shift()) {
    const { 1: literals, 2: other, 3: repeat = "+" } = token;
    if (other === ")") return repeat === "+" ? choices : [[]];
    if (other === "|") choices.push([]);
    else if (other?.startsWith("(")) {
      const group = readGroup(tokens);
      // What a negative lookaround names need not be there.
      if (!other.endsWith("!")) choices.at(-1)?.push(group);
    } else if (literals)
      choices.at(-1)?.push(literals.replace(/\\(.)/gs, "$1").slice(0, repeat === "+" ? undefined : -1));
  }
  return choices;
}

/** The regex may be Rust's, and may never finish, so it is read and not run. */
function choicesOf(regex: string): Choices {
  const choices = parsed.get(regex) ?? readGroup(UNREAD.test(regex) ? [] : [...regex.matchAll(TOKEN)]);
  parsed.set(regex, choices);
  return choices;
}

const holdsOne = (text: string, choices: Choices): boolean =>
  choices.some((parts) =>
    parts.every((part) => (typeof part === "string" ? text.includes(part) : holdsOne(text, part))),
  );

/** False only if the text lacks a run of characters that every match must hold. */
export const mayMatchRegex = (regex: string, text: string): boolean => holdsOne(text, choicesOf(regex));

/** A short name such as `^(db|tx)$` is a part of many words, but an identifier is a whole one. */
function mayBeName(regex: string, text: string): boolean {
  const [, names] = /^\^(\w+|\((?:\?:)?[\w|]+\))\$$/.exec(regex) ?? [];
  return !names || new RegExp(`(?<![A-Za-z_])${names}(?!\\w)`).test(text);
}

/** False only if the text lacks a word that every match must hold, so that it need not be parsed. */
export function mayMatch(patterns: Patterns, text: string): boolean {
  const occur = (words: string[]): boolean => words.every((word) => text.includes(word));
  const verdicts = new Map<string, boolean>();
  function mayUtil(name: string): boolean {
    // A util may refer to itself, so it counts as possible until it is known.
    if (!verdicts.has(name)) verdicts.set(name, true).set(name, may(patterns.utils?.[name]));
    return verdicts.get(name) as boolean;
  }
  function may(rule: AstRule | undefined): boolean {
    if (!rule) return true;
    const { kind, pattern, regex, matches, all = [], any, has, inside, follows, precedes } = rule;
    return (
      (typeof pattern !== "string" || occur(wordsOf(pattern))) &&
      (regex === undefined || mayMatchRegex(regex, text)) &&
      (regex === undefined || !String(kind).endsWith("identifier") || mayBeName(regex, text)) &&
      (any?.some(may) ?? true) &&
      [...all, has, inside, follows, precedes].every(may) &&
      (typeof matches !== "string" || mayUtil(matches))
    );
  }
  return patternList(patterns).some((item) => may(typeof item === "string" ? { pattern: item } : item));
}
