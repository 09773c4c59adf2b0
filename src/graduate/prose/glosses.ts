import type { Deed } from "./action.ts";
import type { Objects } from "./objects.ts";
import { isCommand, isFlag, isPath } from "./terms.ts";
import { CONDITION, oneOf, pattern } from "./words.ts";

/** Words that pick out some of a thing's uses or files. */
const SOME =
  /\b(?:existing|applied|merged|committed|shipped|released|past|old|other|unrelated|large|big|long|slow|full|whole|entire|failing|unused|unnecessary|sensitive|secrets|personal|untrusted|user|unreviewed|many|real|someone|shared|pushed)\b/i;
const NEGLECT =
  /\b(?:skip|forget|ignor|break|omit|neglect|overuse|assum|trust|rely|hesitate|confuse|mock|expect|bother|wait|worry|guess|mix|remove|delete|reinvent|reimplement|duplicate|bypass)/i;
const SUPPRESSES = /^(?:suppress|silenc|disabl|skip|focus|bypass|swallow|hid)/i;
const ANY_OF_ITS_WORK = pattern`^(?:\w+(?: or \w+)?)?(?: (?:the|any|new|your|python|node|js))*(?: ${oneOf`packages|dependencies|deps|tests|code|files|changes|anything|things|everything|all`})?$`;
const MACHINE_MADE =
  /\b(?:generated|vendored|compiled|built|bundled|build|lock ?files?|snapshots?|third-party|upstream)\b/i;
const SOURCE_ROOT = /^(?:\.\/)?(?:src|lib|app|apps|packages|pkg|internal|docs|tests?|api|web|server|client)\/?$/;

const sharesAWord = (words: string, term: string): boolean =>
  words
    .toLowerCase()
    .split(/\W+/)
    .some(
      (word) =>
        word.length > 2 &&
        term
          .toLowerCase()
          .split(/\W+/)
          .some((part) => part.length > 2 && (word.startsWith(part) || part.startsWith(word))),
    );

/** Whether plain words and the terms that explain them are the same thing, and not only related. */
export function glossIsExact(
  { actions, verb }: Deed,
  { words, form }: NonNullable<Objects["gloss"]>,
  objects: string[],
): boolean {
  const said = `${verb} ${words}`.trim();
  if (words.split(" ").length > 6 || SOME.test(words) || / (?:and|but|you|it)\b/.test(words.replace(/^\w+ and /, "")))
    return false;
  const isSwitch = (term: string) => isFlag(term) || (isCommand(term) && / -/.test(term));
  if (
    CONDITION.test(words) &&
    !objects.every(isSwitch) &&
    !(objects.every(isCommand) && objects.some((term) => sharesAWord(words.split(" ").at(-1) as string, term)))
  )
    return false;
  if (objects.every(isPath) && (actions.includes("edit") || actions.includes("read"))) {
    if (form === "means") return false;
    return form === "brackets" || (MACHINE_MADE.test(words) && !objects.some((path) => SOURCE_ROOT.test(path)));
  }
  if (form === "place") return false;
  if (objects.every(isSwitch)) return true;
  if (SUPPRESSES.test(said) && !objects.some(isCommand)) return true;
  if (NEGLECT.test(said.split(" ")[0] as string)) return false;
  if (form === "means") return ANY_OF_ITS_WORK.test(said) && !actions.includes("edit") && !actions.includes("read");
  const uses = actions.some(
    (action) => action === "run" || action === "use" || action === "call" || action === "import",
  );
  return uses || objects.some((term) => sharesAWord(said, term));
}
