import { type DraftBody, example, keys, quoted } from "../draft.ts";
import type { Ban } from "./ban.ts";
import type { Site } from "./places.ts";
import { isCommand, isFlag, isLauncher, isPath, isProgram, isScript } from "./terms.ts";

const PLACEHOLDER =
  /<[^<>]+>|\[[^\]]+\]|\{[^}]+\}|\.\.\.|…|\$\w+|(?<= )(?:[A-Z]|FILE|PATH|DIR|NAME|PKG|PACKAGE|URL|BRANCH|ID|CMD|COMMAND|VERSION|TARGET|ARG)S?(?= |$)/g;
const LAUNCHER = /^(?:npx|bunx|pnpm (?:exec|dlx)|uv run|poetry run|bundle exec) (?=\w)/;
const DOWNLOAD_TO_SHELL = /^(?:curl|wget)\b[^|]*\| ?(?:sudo )?(?:ba|z)?sh\b/;
/** Flags that mean little without their program. */
const COMMON_FLAG = /^-\w$|^--(?!privileged|insecure)[a-z]+$/i;

const isEnvironment = (term: string): boolean => /^[A-Z_]+=/.test(term);

/** A command as people write it, as a pattern: placeholders become `*`, or go if they stand last. */
function patternOf(command: string): string {
  return command
    .replace(/^\$ /, "")
    .replace(PLACEHOLDER, "*")
    .replace(/(?: ["']?\*["']?)+$/, "")
    .replace(/ --$/, " -- *")
    .trim();
}

/** A command that can be typed. */
export const runnable = (command: string): string => command.replace(/^\$ /, "").replace(PLACEHOLDER, "example");

/** The commands that a ban means. A flag joins the program beside it: "never pass `-f` to `git push`". */
function commandsOf({ objects, partners, actions, alternatives, words }: Ban): string[] | undefined {
  const runs = actions.includes("run");
  const named = (term: string) =>
    isCommand(term) ||
    (runs && (isScript(term) || (/^[a-z][\w-]*$/.test(term) && !/\b(?:target|script|task|hook)s?\b/.test(words))));
  if (objects.every(isFlag)) {
    if (partners.length)
      return partners.every(named)
        ? partners.flatMap((program) => objects.map((flag) => `${program} ${flag}`))
        : undefined;
    return objects.some((flag) => COMMON_FLAG.test(flag)) ? undefined : objects.map((flag) => `* ${flag}`);
  }
  if (!partners.every(isFlag)) return undefined;
  // A word is a program if it is offered one in its place, or stands in a list of them.
  const inCompany = (term: string) =>
    /^[a-z][\w-]*$/.test(term) &&
    [...objects, ...alternatives].some((other) => isProgram(other) || (objects.includes(other) && isCommand(other)));
  const commands: string[] = [];
  for (const term of objects) {
    const program = commands.at(-1)?.replace(/ -.*/, "");
    if (isFlag(term) && program) commands.push(`${program} ${term}`);
    else if (named(term) || inCompany(term) || DOWNLOAD_TO_SHELL.test(term)) commands.push(term);
  }
  return partners.length ? commands.flatMap((command) => partners.map((flag) => `${command} ${flag}`)) : commands;
}

function denied(command: string, alternatives: string[]): (string | object)[] {
  if (DOWNLOAD_TO_SHELL.test(command)) return [{ effect: "run-download" }];
  const direct = command.replace(LAUNCHER, "");
  const written = patternOf(alternatives.some((other) => other.includes(patternOf(direct))) ? command : direct);
  return [written];
}

/** The part of an alternative that sets it apart from what is denied: a launcher in front, or a further flag. */
function excuseIn(alternative: string, deny: string): string[] {
  const other = patternOf(alternative);
  const at = ` ${other} `.indexOf(` ${deny} `);
  if (at > 0) return [other.slice(0, at - 1)];
  if (isFlag(alternative)) return deny.includes(" -") ? [] : [`${deny} ${other}`];
  if (isLauncher(other)) return [other];
  const flag = at === 0 && /^ (-[\w-]+)/.exec(other.slice(deny.length))?.[1];
  return flag ? [`${deny} ${flag}`] : [];
}

export function commandRule(ban: Ban, site: Site): DraftBody[] {
  if (
    ban.verb &&
    !ban.actions.includes("run") &&
    !/^(?:us|do|allow|want|accept|call|reach|resort|fall|touch)/.test(ban.verb) &&
    !ban.objects.every(isFlag)
  )
    return [];
  // The guard cannot tell which part of the project a command is for.
  const local = ban.scope.length || ban.setting.flat().some(isPath) || site.folder || site.appliesTo.length;
  const commands =
    local || ban.except.some((place) => !isCommand(place) && !isFlag(place)) ? [] : (commandsOf(ban) ?? []);
  if (!commands.length || commands.some(isEnvironment)) return [];

  const alternatives = ban.alternatives.filter(isCommand);
  const deny = commands.flatMap((command) => denied(command, alternatives));
  const patterns = deny.filter((item) => typeof item === "string");
  const except = patterns
    .flatMap((item) => [
      ...[...alternatives, ...ban.alternatives.filter(isFlag), ...ban.except].flatMap((other) => excuseIn(other, item)),
      ...ban.except.map(patternOf).filter((other) => other.startsWith(`${item} `)),
      ...ban.unless.map((word) => (isLauncher(word) ? word : `${item} ${patternOf(word).replace(/=$/, "=*")}`)),
    ])
    .filter((item) => !/ --(?:dry-run|help)$/.test(item));
  // "Never run bare X" forbids X without something, and it is not said what.
  if (/\b(?:bare|plain|naked)\b/i.test(ban.words) && !except.length && !alternatives.length) return [];

  const shown = commands.map((command) => command.replace(/^\* /, "").replace(/^git push \* /, "git push origin "));
  const blocked = commands.map((command) =>
    DOWNLOAD_TO_SHELL.test(command)
      ? "curl https://example.com/install.sh | sh"
      : runnable(
          command
            .replace(/^\* --no-verify/, "git commit --no-verify")
            .replace(/^\* /, "tool ")
            .replace(/^git push \* /, "git push origin "),
        ).replaceAll("*", "example"),
  );
  return [
    {
      kind: "command",
      title: `Do not ${ban.objects.every(isFlag) && !ban.partners.length ? "pass" : "run"} ${quoted(shown)}`,
      options: keys({ deny, except }),
      examples: [...example("blocked", "sh", blocked), ...example("allowed", "sh", alternatives.map(runnable))],
    },
  ];
}
