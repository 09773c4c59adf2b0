import type { Command, Flag } from "../shell/arguments.ts";
import { familyOf, programNameOf, readCommand } from "../shell/command.ts";
import type { Run } from "../shell/effects.ts";
import { matchWord } from "../shell/wildcard.ts";

const MAX_LENGTH = 500;

interface Pattern {
  words: string[];
  name: string;
  family: string;
  /** Read only once a command with this program turns up. */
  command?: Command;
}

const patterns = new Map<string, Pattern>();

/** The words of a pattern. Quotes keep spaces inside a word. */
export function patternWords(text: string): string[] {
  return (text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

function patternOf(text: string): Pattern {
  let pattern = patterns.get(text);
  if (!pattern) {
    const words = /["']/.test(text) ? patternWords(text) : text.trim().split(/\s+/);
    const name = programNameOf(words[0] ?? "");
    pattern = { words, name, family: familyOf(name) };
    patterns.set(text, pattern);
  }
  return pattern;
}

/** `./dist/` and `dist` are the same operand. */
const plain = (operand: string): string => operand.replace(/^\.\/(?=.)/, "").replace(/(?<=.)\/$/, "");

function hasFlag(run: Run, { name, value }: Pick<Flag, "name" | "value">): boolean {
  return run.flags.some((flag) => {
    if (!matchWord(name, flag.name)) return false;
    const given = flag.value ?? run.operands[flag.before ?? -1];
    return value === undefined ? flag.value !== "false" : given !== undefined && matchWord(value, given);
  });
}

function hasOperands(run: Run, wanted: string[]): boolean {
  const maybeValues = new Set(run.flags.map(({ before }) => before));
  let next = 0;
  for (const [index, operand] of run.operands.entries()) {
    const word = wanted[next];
    if (word === undefined) break;
    if (index === run.listFrom) {
      const list = run.operands.slice(index).map(plain);
      return wanted.slice(next).every((item) => list.some((given) => matchWord(plain(item), given)));
    }
    if (matchWord(plain(word), plain(operand))) next++;
    else if (!maybeValues.has(index)) return false;
  }
  return next === wanted.length;
}

function isProgram({ words: [typed = ""], name, family }: Pattern, run: Run, narrowly: boolean): boolean {
  const named = matchWord(name, run.name) || (narrowly ? name : family) === run.program;
  if (!named || !typed.includes("/")) return named;
  // `/usr/bin/git` forbids git however it is found; `scripts/deploy.sh` is one file among those of its name.
  if (typed.startsWith("/")) return !narrowly || run.file === typed;
  return matchWord(`*/${typed.replace(/^(\.\/|~\/)/, "")}`, run.file ?? "");
}

function matches(text: string, run: Run, narrowly: boolean): boolean {
  const pattern = patternOf(text);
  if (!isProgram(pattern, run, narrowly)) return false;
  pattern.command ??= readCommand(pattern.words).command;
  const { flags, operands } = pattern.command;
  // In `--target prod` of an unknown program, `prod` is a value if the command has it so, and else an operand.
  const asValues = flags.filter(
    ({ name, before }) => before !== undefined && hasFlag(run, { name, value: operands[before] }),
  );
  const wanted = operands.filter((_, index) => !asValues.some(({ before }) => before === index));
  return flags.every((flag) => hasFlag(run, flag)) && hasOperands(run, wanted);
}

export function matchesPattern(pattern: string, run: Run): boolean {
  return !run.inert && matches(pattern, run, false);
}

/**
 * Whether an exception names this command, or a wrapper that started it: `uv run` excuses `uv run pytest`. It is read
 * narrowly, so `python3` does not excuse `python`.
 */
export function isExcused(except: readonly string[] = [], run?: Run): boolean {
  return run !== undefined && (except.some((text) => matches(text, run, true)) || isExcused(except, run.via));
}

/** Why a pattern could never match. */
export function patternProblem(text: string): string | undefined {
  if (text.length > MAX_LENGTH) return `A pattern may have ${MAX_LENGTH} characters at most.`;
  const words = patternWords(text);
  const [program] = words;
  if (!program) return "A pattern cannot be empty.";
  const unquoted = text.replace(/"[^"]*"|'[^']*'/g, "");
  const placeholder = /<[\w -]+>|(?<=\s)(\.\.\.|…)(?=\s|$)/.exec(unquoted)?.[0];
  if (placeholder) return `"${placeholder}" would be matched letter for letter. Leave it out, or write *.`;
  if (/[|;<>`]|&&|\$\(/.test(unquoted)) {
    return `"${text}" holds shell syntax, but a pattern is one command. List each command, or use an effect or a path rule.`;
  }
  if (/^(-|\$$|\w+=)/.test(program)) return `"${text}" must start with a program, or with * for any program.`;
  if (/^\^|\.\*$|\\[sbw]/.test(program))
    return `"${text}" looks like a regular expression. Only * is special in a pattern.`;
  if (/^\w+\(/.test(program)) {
    return `"${text}" looks like a runner's permission rule. Write the command alone, such as "git push --force".`;
  }
  if (readCommand(words).command.inert) return `Help and dry runs match nothing, so "${text}" would never apply.`;
  return undefined;
}
