import type { Deed } from "./action.ts";
import type { Objects } from "./objects.ts";
import { hasOneUse, isCommand, isFlag, isPath } from "./terms.ts";
import { CONDITION, oneOf, pattern } from "./words.ts";

/** Words that pick out some of a thing's uses or files. */
export const SOME = pattern`\b${oneOf`
  existing|applied|merged|committed|shipped|released|past|old|other|unrelated|large|big|long|slow|small|simple|trivial|single|one
  full|whole|entire|failing|broken|unused|unnecessary|sensitive|secrets|personal|untrusted|user|unreviewed|many|multiple|nested|real
  someone|shared|pushed|published|money|currency|passwords?|tokens?|derived|hot|empty|wrong|every|each|first|last|same`}\b`;
/** Deeds that leave a thing undone or misjudge it. Forbidding them asks for the thing. */
const NEGLECT =
  /^(?:skip|forget|ignor|break|omit|neglect|overuse|assum|trust|rely|hesitate|confuse|mock|stub|expect|bother|wait|worry|guess|mix|remove|reinvent|reimplement|duplicate|bypass|disabl|hard-?cod|log|leak|expos|chang|renam|interrupt|cancel|stop|wrap|replac)/i;
const SUPPRESSES = /^(?:suppress|silenc|disabl|skip|focus|bypass|swallow|hid|turn off|ignor)/i;
const ANY_OF_ITS_WORK = pattern`^(?:\w+(?: or \w+)?)?(?: (?:the|any|new|your|python|node|js))*(?: ${oneOf`packages|dependencies|deps|tests|code|files|changes|anything|things|everything|all`})?$`;
const WHOLE_OF_IT =
  /\b(?:generated|vendored|compiled|built|bundled|build|lock ?files?|snapshots?|third-party|upstream|golden|baselines?|raw|fixtures|client|bindings|stubs|credentials|keys|secrets|assets|data|workflows)\b/i;
const SOURCE_ROOT = /^(?:\.\/)?(?:src|lib|app|apps|packages|pkg|internal|docs|tests?|api|web|server|client)\/?$/;

const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/[\W_]+/)
    .filter((word) => word.length > 2);
const sharesAWord = (words: string, terms: string[]): boolean =>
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
    words.split(" ").length > 8 ||
    /\b(?:when|whenever|while|if|unless|until|before|after|during|without|once|that|which|you)\b/.test(words)
  )
    return false;
  if (objects.every(isPath) && actions.some((action) => action === "edit" || action === "read")) {
    if (form === "means" || CONDITION.test(words) || SOME.test(words.replace("secrets", ""))) return false;
    const isWhole =
      WHOLE_OF_IT.test(words) || (/^the /i.test(words) && actions.includes("read")) || sharesAWord(words, objects);
    return (
      form === "brackets" ||
      (isWhole &&
        objects.every(
          (path) =>
            !SOURCE_ROOT.test(path) && (path.endsWith("/") || actions.includes("read") || sharesAWord(words, [path])),
        ))
    );
  }
  if (form === "place") return false;
  if (objects.every(isSwitch)) return form === "brackets" || !/\b(?:on|in|against|shared|pushed)\b/.test(words);
  if (SUPPRESSES.test(said) && !objects.some(isCommand))
    return objects.every((term) => !/^[\w-]+$/.test(term) || /noqa|disable|ignore|nolint|skip/.test(term));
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
