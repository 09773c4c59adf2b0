const either = (...sources: string[]) => new RegExp(sources.join("|"), "iu");

/** Words that any rule holds. The test is loose, since `graduate` reads what passes it. */
export const RULE_CUE = either(
  String.raw`\b(?:never|do not|don['’]?t|avoid|refrain|(?:must|may|should|shall) ?n[o'’]t|under no|at no)\b`,
  String.raw`\b(?:forbidden|prohibited|banned|disallowed|off.limits|not (?:allowed|permitted|to be)|read.only|immutable)\b`,
  String.raw`(?:^|[:;,—–-] |\b(?:so|and|have) )(?:absolutely |strictly )?(?:no|nothing|nobody|stop|hands off|(?:stay|keep) (?:out|away)|steer clear)\b`,
  String.raw`\b(?:always|leave .{1,120} (?:alone|untouched|as))\b|\bkeep .{1,120} (?:out of|free of)\b`,
  String.raw`\b(?:uses?|run|prefer|call|import|edit|throw|raise|with|via|through)\b.{1,200}\b(?:not|instead of|rather than|over|in place of)\b|^instead of`,
  String.raw`\b(?:no place|no longer|n[o'’]t (?:yours|something|by hand|belong|use|allowed)|belongs? to|reserved for|deprecated|hands off|no point|(?:edits|changes) .{0,80}(?:lost|overwritten|discarded|rejected|reverted)|['’]s job|no-go|out of bounds|leave \x60|free of|untouched|frozen|resist|favou?r|rather than)|^replace \x60|\x60, not \x60|^protected\b`,
  String.raw`\bonly\b.{0,120}\x60|\x60.{0,120}\bonly\b|\x60.{0,120}\b(?:cannot|can['’]t|must)\b`,
  String.raw`\brun\b.{1,200}\bbefore\b|\bbefore\b.{1,120}\brun(?:ning)?\b|\b(?:ask|check with|confirm with|approval|permission)\b.{0,30}\bbefore\b|\b(?:requires?|needs?)\b.{0,30}\b(?:approval|permission|sign-off)\b`,
  String.raw`^(?:when|whenever|if|after)\b.{1,160}\bupdate\b|^[❌🚫⛔✗✘]`,
);

export const BAD_MARK =
  /^(?:[❌🚫⛔✗✘]|(?:bad|wrong|incorrect|don['’]?t|do not|never|avoid)(?: this| example)?(?::|$| [-–—(]))/iu;
export const GOOD_MARK =
  /^(?:[✅✔✓]|(?:good|right|correct|better|do|instead|preferred)(?: this| example| instead)?(?::|$| [-–—(]))/iu;

/** A heading, lead-in or column title that forbids whatever is listed under it. */
export const FORBIDDING = either(
  String.raw`^[^\p{L}\x60]*(?:(?:you|agents?) )?(?:never|do not|don['’]?ts?|avoid|must not|must never|instead of|bad|wrong)\b`,
  String.raw`\b(?:forbidden|prohibited|banned|disallowed|off.limits|not allowed|read.only|protected (?:files|paths)|to avoid|(?:never|do not|don['’]t|not to|must not)(?: be| to)? (?:do|run|use|edit|touch|modif|import|read|change))`,
  "^[❌🚫⛔]",
);

/** A column title over the alternatives, or a heading over both sides. */
export const RECOMMENDING =
  /^[^\p{L}]*(?:do(?! not)(?:['’]?s)?|use|good|instead(?! of)|prefer(?:red)?|right|correct|alternative|replacement|always|allowed)(?![\p{L}'’])|^[✅✔✓]/iu;

export const SHELL_LANGUAGE = /^(?:sh|bash|shell|zsh|console)$/i;
