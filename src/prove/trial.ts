import { pathMatcher } from "../policy/globs.ts";
import { patternWords } from "../policy/patterns.ts";
import { matchOf } from "../policy/verdict.ts";
import type { Effect } from "../shell/effects.ts";
import type { Reach, Rule, Violation } from "../specs/kind.ts";
import { kindNamed } from "../specs/kinds.ts";
import { isUnchecked } from "../specs/syntax/unchecked.ts";
import { type Mention, mentionsOf, mentionsOfCode, plainBansOf } from "./mentions.ts";
import type { Project } from "./project.ts";
import type { Answer } from "./proof.ts";
import type { Stop } from "./replay.ts";
import { type Targets, targetsOf, wordsOf } from "./targets.ts";

/** One rule, and all that was observed about it. Every question reads from this. */
export interface Trial extends Targets {
  rule: Rule;
  project: Project;
  /** For a rule that searches source files. */
  reach?: Reach;
  today: Violation[];
  /** The files of today on which it could not finish. */
  unchecked: Violation[];
  stops: Stop[];
  mentions: Mention[];
}

export type Question = (trial: Trial) => Answer | Promise<Answer>;

/** The part of a command on which the guard would apply the rule. `where` is the file that has the command. */
export function matchIn(
  { lines, project }: Pick<Trial, "lines" | "project">,
  command: string,
  where?: string,
): Effect | undefined {
  const bound = lines[0]?.folder;
  const folder = where === undefined || where.startsWith(`${bound}/`) ? bound : undefined;
  const judging = lines.filter(({ kind }) => kind !== "delegated");
  return judging.flatMap((line) => matchOf(line, project.effectsOf(command, folder), project.place)?.effect ?? [])[0];
}

async function commandMentions(trial: Omit<Trial, "mentions">): Promise<Mention[]> {
  const { rule, project, commands } = trial;
  const words = commands.map((pattern) => patternWords(pattern).filter((word) => !word.includes("*")));
  const matches = (text: string) => commands.includes(text) || matchIn(trial, text) !== undefined;
  const whole = await mentionsOf(project.sentences(), words.flat(), matches);
  // A ban often gives only the word that matters: "never `npm`", "no `--force`", "do not run `dev`".
  const ends = words.flatMap((own) => [...own.slice(0, 1), ...own.slice(-1)]);
  // One word means many things, so it counts only in a file that the rule cites, if it cites any.
  const files = new Set(rule.from.map((name) => name.replace(/#[^#]*$|:\d+$/, "")));
  const isCited = ({ file }: Mention) => !files.size || files.has(file);
  const short = mentionsOfCode(
    project.sentences(),
    ends.filter((end) => !matches(end)),
  );
  const plain = plainBansOf(project.sentences(), [...ends, ...words.map((own) => own.join(" "))]);
  return [...whole, ...[...short, ...plain].filter((mention) => mention.says === "forbids" && isCited(mention))];
}

async function mentionsFor(trial: Omit<Trial, "mentions">): Promise<Mention[]> {
  const { rule, project, commands, code, guarded, reach } = trial;
  if (rule.kind === "remind") return [];
  if (commands.length) return commandMentions(trial);
  const [file] = reach?.read ?? [];
  if (file) {
    const example = {
      expect: "blocked",
      language: "",
      meta: file.slice(rule.folder ? rule.folder.length + 1 : 0),
      line: 1,
      column: 1,
    } as const;
    return mentionsOf(project.sentences(), code.flatMap(wordsOf), async (text) => {
      if (code.some((target) => target.text === text)) return true;
      return (await kindNamed(rule.kind)?.tryExample?.(rule, { ...example, code: text }))?.[0]?.blocked ?? false;
    });
  }
  const globs = [...guarded.write, ...guarded.read];
  const words = globs.flatMap((glob) => glob.match(/[\w.-]+/g) ?? []);
  return words.length ? mentionsOf(project.sentences(), words, pathMatcher(globs)) : [];
}

export async function trialOf(
  rule: Rule,
  project: Project,
  today: Violation[] = [],
  stops: Stop[] = [],
): Promise<Trial> {
  const observed = {
    ...targetsOf(rule),
    rule,
    project,
    today: today.filter((violation) => !isUnchecked(violation)),
    unchecked: today.filter(isUnchecked),
    stops,
    reach: kindNamed(rule.kind)?.reach?.(rule, project.view),
  };
  // What is advised for the rest of the repository says nothing against the rule of one folder.
  const bears = ({ file, says }: Mention) => !rule.folder || says === "forbids" || file.startsWith(`${rule.folder}/`);
  return { ...observed, mentions: (await mentionsFor(observed)).filter(bears) };
}
