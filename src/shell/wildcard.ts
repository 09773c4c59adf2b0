/**
 * Matches a sequence against a pattern in which a star stands for any run of items. It only ever returns to the last
 * star, so unlike a regular expression it cannot take longer than the product of the two lengths.
 */
export function matchSequence<Part, Item>(
  pattern: ArrayLike<Part>,
  items: ArrayLike<Item>,
  star: Part,
  same: (part: Part, item: Item) => boolean,
): boolean {
  let at = 0;
  let lastStar = -1;
  let resume = 0;
  for (let index = 0; index < items.length; ) {
    if (pattern[at] === star) {
      lastStar = at++;
      resume = index;
    } else if (at < pattern.length && same(pattern[at] as Part, items[index] as Item)) {
      at++;
      index++;
    } else if (lastStar < 0) return false;
    else {
      at = lastStar + 1;
      index = ++resume;
    }
  }
  while (pattern[at] === star) at++;
  return at === pattern.length;
}

/** A word of a command pattern, where only `*` is special. */
export function matchWord(pattern: string, word: string): boolean {
  return pattern.includes("*") ? matchSequence(pattern, word, "*", (a, b) => a === b) : pattern === word;
}

export const hasWildcard = (text: string): boolean => /[*?[]/.test(text);

function matchCharacter(token: string, character: string): boolean {
  if (token.length === 1) return token === "?" || token === character;
  const negated = token[1] === "!" || token[1] === "^";
  const ranges = token.slice(negated ? 2 : 1, -1).match(/.-.|./gs) ?? [];
  return ranges.some((range) => character >= range.charAt(0) && character <= range.slice(-1)) !== negated;
}

/** One file name against `*`, `?` and `[a-z]`. A name such as `[id]` also matches itself. */
export function matchName(pattern: string, name: string): boolean {
  if (pattern === name) return true;
  // Most names differ from most patterns at one end.
  const first = pattern.charAt(0);
  const last = pattern.charAt(pattern.length - 1);
  if (first !== name.charAt(0) && !"*?[".includes(first)) return false;
  if (last !== name.charAt(name.length - 1) && !"*?]".includes(last)) return false;
  const tokens = pattern.includes("[") ? (pattern.match(/\[[^[\]]+\]|./gs) ?? []) : pattern;
  return matchSequence<string, string>(tokens, name, "*", matchCharacter);
}

/** A shell's glob finds a dot file only if it starts with a dot itself. */
export const shellFinds = (pattern: string, name: string): boolean =>
  (name[0] !== "." || pattern[0] === ".") && matchName(pattern, name);

export const MAX_ALTERNATIVES = 1024;

/** `a{b,c}` is `ab` and `ac`. Stops once there are more than `MAX_ALTERNATIVES`. */
export function expandBraces(text: string): string[] {
  if (!text.includes("{")) return [text];
  const done = new Set<string>();
  const pending = [text];
  for (let steps = 0; pending.length && done.size <= MAX_ALTERNATIVES; steps++) {
    const next = pending.pop() as string;
    const group = steps < 8 * MAX_ALTERNATIVES && /\{([^{},]*,[^{}]*)\}/.exec(next);
    if (!group) {
      done.add(next);
      continue;
    }
    const [before, after] = [next.slice(0, group.index), next.slice(group.index + group[0].length)];
    for (const option of (group[1] as string).split(",").reverse()) pending.push(before + option + after);
  }
  return [...done];
}
