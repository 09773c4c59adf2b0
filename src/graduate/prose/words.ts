/** Stands for a term in a masked sentence. */
export const TERM = String.raw`§\d+`;

/** A group that matches any of the choices, which are parted by `|` or line ends. */
export function oneOf(choices: TemplateStringsArray, ...parts: string[]): string {
  const source = String.raw(choices, ...parts).trim();
  return `(?:${source.replace(/\s*\n\s*/g, "|")})`;
}

/** A regular expression that ignores letter case. */
export function pattern(source: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(source, ...parts), "i");
}

export function everywhere(expression: RegExp): RegExp {
  return new RegExp(expression, "gi");
}

export const SEPARATOR = oneOf`,? (?:or|and|nor|and/or|&) |, | ?/ ?`;
export const TERM_LIST = `${TERM}(?:${SEPARATOR}${TERM})*`;

/** Words that tie a rule to a time, a place or a case. */
export const CONDITION = pattern`\b${oneOf`
  when|whenever|while|if|unless|until|before|after|during|without|where|once|twice|again|only|except|together|then
  on|in|inside|within|against|for|from|at|to|with|that|which|whose|more|too|as`}\b`;

/** The list that a text starts with, given how long an item is and what joins two. */
export function listAt(text: string, itemLength: (rest: string) => number, joint: RegExp): string {
  let end = itemLength(text);
  while (end) {
    const gap = joint.exec(text.slice(end))?.[0].length;
    const next = gap && itemLength(text.slice(end + gap));
    if (!next) break;
    end += gap + next;
  }
  return text.slice(0, end);
}
