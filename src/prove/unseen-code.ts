import { moduleGlobs } from "../specs/syntax/imports/modules.ts";
import { bannedName } from "../specs/syntax/names.ts";
import type { Mention } from "./mentions.ts";
import type { Project } from "./project.ts";
import { type StandardLibrary, standardLibraryOf } from "./standard-library.ts";
import { type CodeTarget, PLACEHOLDER, wordsOf } from "./targets.ts";
import type { Trial } from "./trial.ts";

/** With this many words and signs, a text is a line of somebody's example and no longer an idiom. */
const QUOTATION_TOKENS = 7;
const NOWHERE = "occurs nowhere in the code or its recent history";

const lettersOf = (text: string): string => text.replace(/[^\p{L}\d]/gu, "");

/** The doc's code that a pattern spells out from end to end, with no hole for what varies. */
export function quotationOf({ form, text }: CodeTarget, mentions: Mention[]): Mention | undefined {
  if (form === "name" || form === "module") return undefined;
  const literal =
    form === "regex" ? text.replace(/\\b|\\s[*+?]?|\[["'`]+\]|^\^|\$$/g, " ").replace(/\\\W/g, "!") : text;
  const hasHole = form === "regex" ? /[\\.*+?|[(]/.test(literal) : form === "pattern" && /\$[$A-Z_]/.test(literal);
  if (hasHole || (literal.match(/\w+|\S/g) ?? []).length < QUOTATION_TOKENS) return undefined;
  return mentions.find(({ term }) => lettersOf(term) === lettersOf(literal));
}

function whyNameIsUnseen(text: string, project: Project, isStandard: StandardLibrary): string | undefined {
  const { name, parts, anyOwner } = bannedName(text);
  const isDeclared = parts.length > 1 && project.isPackage(parts[0] as string);
  if (isStandard(parts, anyOwner) || isDeclared || project.occurs(name)) return undefined;
  const isMethod = parts.length === 2 && isStandard(parts.slice(1), true);
  return `\`${name}\` ${NOWHERE}${isMethod ? `. For the method of any value, write \`*.${parts[1]}\`` : ""}`;
}

function whyModuleIsUnseen(text: string, project: Project, isStandard: StandardLibrary): string | undefined {
  const [fixed = ""] = text.split(/\/?[*{]/);
  const [root = ""] = fixed.split(/[/.:\\]/);
  const paths = [undefined, "."].flatMap((separator) => moduleGlobs(text, separator)).map((glob) => `**/${glob}`);
  const exists =
    !fixed ||
    isStandard([root]) ||
    [fixed, root].some((name) => project.isPackage(name)) ||
    paths.some((glob) => project.files.hasMatch(glob)) ||
    project.occurs(fixed) ||
    // A PHP package is not named as its classes are, so the namespace in use is what shows it.
    (fixed.split("\\").length > 2 && project.occurs(fixed.split("\\", 2).join("\\")));
  return exists ? undefined : `\`${text}\` is no dependency or folder, and ${NOWHERE}`;
}

function whyPatternIsUnseen(target: CodeTarget, trial: Trial, isStandard: StandardLibrary): string | undefined {
  const { project, rule, mentions } = trial;
  const { text } = target;
  const isKnown = (word: string) => isStandard([word]) || isStandard([word], true) || project.isPackage(word);
  const words = wordsOf(target).filter((word) => word.length > 2);
  if (quotationOf(target, mentions) && !(words.length && words.every(isKnown)))
    return `\`${text}\` matches one line as a doc quotes it, and no code has that line. Leave holes for what varies`;
  // In `subprocess.$F(shell=True)`, the other words belong to the library.
  const isLibraryCall =
    words.length > 1 && isKnown(words[0] as string) && new RegExp(`${words[0]}(?:\\\\?\\.|::)`).test(text);
  const missing = isLibraryCall ? [] : words.filter((word) => !isKnown(word) && !project.occurs(word, "part"));
  if (missing.length && (missing.length === words.length || !text.includes("|"))) return `\`${missing[0]}\` ${NOWHERE}`;
  const isShown =
    target.form === "text" || rule.examples.some(({ expect }) => expect === "blocked") || mentions.length > 0;
  return isShown ? undefined : `nothing shows that \`${text}\` can match. Add a blocked example`;
}

/** Why an item of a code or import rule is unlikely ever to match. Nothing if it is plausible. */
export function whyCodeIsUnseen(target: CodeTarget, trial: Trial): string | undefined {
  const { form, text } = target;
  const isStandard = standardLibraryOf(trial.reach?.read ?? []);
  if (PLACEHOLDER.test(text)) return `\`${text}\` holds a placeholder from an example`;
  if (form === "name") return whyNameIsUnseen(text, trial.project, isStandard);
  if (form === "module") return whyModuleIsUnseen(text, trial.project, isStandard);
  return whyPatternIsUnseen(target, trial, isStandard);
}
