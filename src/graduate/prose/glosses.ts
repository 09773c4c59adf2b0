import type { Deed } from "./action.ts";
import type { Objects } from "./objects.ts";
import { hasOneUse, isCommand, isFlag, isPath } from "./terms.ts";
import { CONDITION, oneOf, pattern } from "./words.ts";

/** Words that pick out some of a thing's uses or files. */
export const SOME = pattern`\b${oneOf`
  existing|applied|merged|committed|shipped|released|past|old|stale|outdated|other|unrelated|large|big|long|slow|small|simple|trivial|single|one
  full|whole|entire|failing|broken|unused|unnecessary|sensitive|secrets|personal|untrusted|user|unreviewed|many|multiple|nested|real
  someone|shared|pushed|published|money|currency|errors|warnings|passwords?|tokens?|derived|hot|empty|wrong|every|each|first|last|same`}\b`;
/** Forbidding these asks for the thing, whatever it is. */
const MISJUDGES =
  /^(?:forget|neglect|overuse|assum|trust|rely|hesitate|confuse|expect|bother|worry|guess|reinvent|reimplement|be |feel )|\b(?:about|of|for|from)$/i;
/** Deeds that leave a thing undone or unsafe. They ask for the thing, unless it is the very switch that does so. */
const NEGLECT =
  /^(?:skip|ignor|break|omit|mock|stub|wait|mix|remove|duplicate|bypass|disabl|hard-?cod|log|leak|expos|chang|renam|interrupt|cancel|stop|wrap|replac)/i;
const SUPPRESSES = /^(?:suppress|silenc|disabl|skip|focus|bypass|swallow|hid|turn off|ignor)/i;
const ANY_OF_ITS_WORK = pattern`^(?:\w+(?: or \w+)?)?(?: (?:the|any|new|your|python|node|js))*(?: ${oneOf`packages|dependencies|deps|tests|code|files|changes|anything|things|everything|all`})?$`;
const WHOLE_OF_IT =
  /\b(?:generated|vendored|compiled|built|bundled|build|lock ?files?|snapshots?|third-party|upstream|golden|baselines?|raw|fixtures|client|bindings|stubs|credentials|keys|secrets|assets|data|workflows|translations|images|icons|fonts|pages|docs|results|reports|outputs|binaries|archives|recordings|artifacts|artefacts|submodules|datasets|sources|specs|schemas|contracts|manifests|notebooks)\b/i;
const SOURCE_ROOT = /^(?:\.\/)?(?:src|lib|app|apps|packages|pkg|internal|docs|tests?|api|web|server|client)\/?$/;

const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/[\W_]+/)
    .filter((word) => word.length > 2);
export const sharesAWord = (words: string, terms: string[]): boolean =>
  wordsOf(words).some((word) =>
    wordsOf(terms.join(" ")).some((part) => word.startsWith(part) || part.startsWith(word)),
  );

/** A flag, or a command with one, names one way of working and needs no words to narrow it. */
const isSwitch = (term: string): boolean => isFlag(term) || (isCommand(term) && / -/.test(term));

/** Whether plain words and the terms that explain them are the same thing, and not only related. */
export function glossIsExact(
  { actions, verb }: Deed,
  { words, form }: NonNullable<Objects["gloss"]>,
  objects: string[],
): boolean {
  const said = `${verb} ${words}`.trim();
  if (objects.every((term) => /^(?:\.\.\/)+$/.test(term))) return /import/.test(said);
  if (
    MISJUDGES.test(said) ||
    words.split(" ").length > 8 ||
    /\b(?:when|whenever|while|if|unless|until|before|after|during|without|once|that|which|you)\b/.test(words)
  )
    return false;
  if (objects.every(isPath) && actions.some((action) => action === "edit" || action === "read")) {
    if (form === "means" || CONDITION.test(words.replace(/ for \w+$/, "")) || SOME.test(words.replace("secrets", "")))
      return false;
    const isWhole =
      WHOLE_OF_IT.test(words) ||
      sharesAWord(words, objects) ||
      (actions.includes("read") && /^the |\b(?:records|logs|dumps|exports|answers)$/i.test(words));
    return (
      form === "brackets" ||
      (isWhole &&
        objects.every(
          (path) =>
            !SOURCE_ROOT.test(path) &&
            // Source code reads things too: "never read secrets in `src/ui/`".
            !(actions.includes("read") && /^(?:src|lib|app)\//.test(path) && !sharesAWord(words, [path])) &&
            (path.endsWith("/") || actions.includes("read") || sharesAWord(words, [path])),
        ))
    );
  }
  // Keys and columns are written as strings, where a rule about names does not look.
  if (form === "place" || /\b(?:keys|columns)$/i.test(words)) return false;
  if (objects.every(isSwitch)) return form === "brackets" || !/\b(?:on|in|against|shared|pushed)\b/.test(words);
  if (SUPPRESSES.test(said) && !objects.some(isCommand))
    return objects.every((term) => !/^[\w-]+$/.test(term) || /noqa|disable|ignore|nolint|skip|safe/i.test(term));
  if (
    NEGLECT.test(said) ||
    (SOME.test(words) && (form === "means" || objects.every((term) => /^[\w.]+(?:\(\))?$/.test(term))))
  )
    return false;
  if (form === "brackets")
    return (
      !CONDITION.test(words) ||
      (!/\bwith \w+ \w/.test(words) &&
        (sharesAWord(words.split(" ").at(-1) as string, objects) || objects.every(hasOneUse)))
    );
  // Apart from git's, a subcommand does one job.
  if (
    objects.every(
      (term) => hasOneUse(term) || (isCommand(term) && /^(?!git )\S+ /.test(term) && !CONDITION.test(words)),
    )
  )
    return true;
  if (actions.includes("edit") || actions.includes("read") || CONDITION.test(words)) return false;
  // "Never publish packages with `npm publish`" says the same thing twice.
  return ANY_OF_ITS_WORK.test(said) || (objects.every((term) => / |^@/.test(term)) && sharesAWord(said, objects));
}
