import { UNKNOWN } from "../effects.ts";
import type { Invocation } from "../invocation.ts";
import type { Program } from "../program.ts";

const EXEC = /^-(exec|ok)(dir)?$/;
/** Words that do not narrow what is found. */
const NEUTRAL = /^(-(maxdepth|mindepth|depth|xdev|print0?|delete|a|and)|\d+|[()])$/;

/** Takes the commands of `-exec` out of an expression. */
function separate(words: string[]): { tests: string[]; commands: string[][] } {
  const tests: string[] = [];
  const commands: string[][] = [];
  let open: string[] | undefined;
  for (const word of words) {
    if (open && (word === ";" || (word === "+" && open.at(-1) === "{}"))) open = undefined;
    else if (open) open.push(word);
    else if (EXEC.test(word)) {
      open = [];
      commands.push(open);
    } else tests.push(word);
  }
  return { tests, commands };
}

/** The values of a test, where they select files: not negated, and not on the way to `-prune`. */
function selected(tests: string[], test: RegExp): string[] {
  const pruned = tests.lastIndexOf("-prune");
  const words = pruned >= 0 && /^-or?$/.test(tests[pruned + 1] ?? "") ? tests.slice(pruned) : tests;
  const negated = (index: number): boolean => words[index - 1] === "!" || words[index - 1] === "-not";
  if (words.some((word, index) => word === "(" && negated(index))) return [];
  return words.flatMap((word, index) => (test.test(word) && !negated(index) ? [words[index + 1] ?? UNKNOWN] : []));
}

/** Paths that stand for what would be found. */
function found(starts: string[], tests: string[]): string[] {
  const depth = Number(selected(tests, /^-mindepth$/)[0] ?? 0);
  const narrowing = tests.filter((word) => !NEUTRAL.test(word)).join(" ");
  if (!narrowing || (narrowing === "-type f" && tests.includes("-delete"))) {
    return depth || narrowing ? starts.map((start) => `${start}/*`) : starts;
  }
  const names = selected(tests, /^-i?name$/).filter((name) => name !== "*");
  const paths = selected(tests, /^-(i?path|wholename)$/).filter((path) => !path.startsWith("*"));
  const folders = paths.length ? paths.map((path) => path.replace(/\/?\*$/, "")) : starts;
  const between = depth > 1 ? `/${UNKNOWN}` : "";
  return folders.flatMap((folder) => (names.length ? names : [UNKNOWN]).map((name) => `${folder}${between}/${name}`));
}

function act(call: Invocation): string {
  call.context.trace.spend("words", Math.floor(call.args.length ** 2 / 4));
  const args = call.args.filter((arg, index) => index > 0 || !/^-[HLPE]$/.test(arg));
  const first = args.findIndex((arg) => /^[-(!]/.test(arg));
  const starts = first < 0 ? args : args.slice(0, first);
  const { tests, commands } = separate(args.slice(starts.length));
  const paths = found(starts.length ? starts : ["."], tests);
  if (tests.includes("-delete")) call.delete(paths, true);
  call.write(selected(tests, /^-(fprint[0f]?|fls)$/));
  const runOn = (path: string): string[] =>
    commands.map((words) => call.run(words.map((word) => word.split("{}").join(path))));
  return `${(commands.length ? paths.flatMap(runOn) : paths).join("\n")}\n`;
}

export const find: Program = { flags: "-name=, -iname=, -path=, -type=, -perm=", wordFlags: true, act };
