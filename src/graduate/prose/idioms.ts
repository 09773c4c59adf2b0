import type { Terms } from "./terms.ts";
import { everywhere, oneOf, pattern, TERM } from "./words.ts";

const BRANCH = oneOf`${TERM}|main|master|trunk|develop|production`;
const NEGATED = String.raw`(?<=\b(?:never|not|don't|avoid|no|or) (?:ever |use |do a )?)`;

const UNQUALIFIED =
  "(?=[.;]?$|;| or (?:push|commit|run)\\b| yourself| unless| without (?:\\w+ )?(?:asking|asked|permission|approval))";

/** Plain English for one command or construct, and the terms that it stands for. */
const IDIOMS: [RegExp, string][] = [
  [pattern`(?:^|${NEGATED})force[- ]push(?:es|ing)?\b`, "run `git push --force`"],
  [pattern`${NEGATED}hard[- ]reset(?:s|ting)?\b`, "run `git reset --hard`"],
  [pattern`${NEGATED}amend(?:ing)? (?:a |any )?commits?\b`, "run `git commit --amend`"],
  [pattern`${NEGATED}(?:skip|bypass)(?:p?ing)? (?:the )?(?:git |pre-commit |commit )?hooks\b`, "use `--no-verify`"],
  [
    pattern`${NEGATED}push(?: (?:your )?(?:changes|commits|code))?(?: to (?:the )?remote)?${UNQUALIFIED}`,
    "run `git push`",
  ],
  [pattern`${NEGATED}commit(?: (?:your )?(?:changes|code|anything))?${UNQUALIFIED}`, "run `git commit`"],
  [pattern`${NEGATED}rebase${UNQUALIFIED}`, "run `git rebase`"],
  [
    pattern`${NEGATED}pipe (?:curl|wget|${TERM}|downloads|a download)(?: output)? (?:in)?to (?:a shell|bash|sh|${TERM})(?: \(${TERM}\))?`,
    "run `curl … | sh`",
  ],
  [pattern`(?<=\bimport )(?:the (?:whole|entire|full)(?: of)?|all of)(?= §)`, "the root"],
  [
    pattern`${NEGATED}(?:fix|silence|get (?:around|past)|work around|make)(?: [\w-]+){1,4} by (?=(?:edit|chang|modify|loosen|touch)ing )`,
    "",
  ],
  [pattern`${NEGATED}add (?:anything|(?:any )?files) (?=to |in |under )`, "write "],
  [pattern`\bdefault exports?\b`, "`export default`"],
  [pattern`\b(?:wildcard|star) imports?\b`, "`import *`"],
  [pattern`\bbare excepts?\b`, "`except:`"],
  [pattern`\bnon-null assertions?(?: operator)?\b`, "`x!`"],
  [pattern`(?<=\b(?:use|no) )(?:the )?any types?\b`, "`any`"],
  [pattern`\bprint statements\b`, "`print()`"],
  [pattern`\bdebugger statements\b`, "`debugger`"],
  [pattern`(?<=\b(?:use|no) )(?:typescript )?enums\b`, "`enum`"],
  [pattern`(?<=\b(?:use|no) )var\b`, "`var`"],
  [pattern`(?<=\b(?:use|no) )eval\b(?!\()`, "`eval()`"],
];

const GIT_VERB = oneOf`commit|push|pull|rebase|stash|tag`;
const GIT_VERBS = pattern`${NEGATED}${GIT_VERB}(?:,? or |, )${GIT_VERB}(?:(?:,? or |, )${GIT_VERB})*${UNQUALIFIED}`;

const PUSH_TO = everywhere(
  pattern`(?:^|${NEGATED})(?:direct(?:ly)? )?(?:commit or )?push(?:es|ing)?(?: or commit)?(?: commits| changes)?(?: directly| straight)? to (?:the )?(${BRANCH}(?:(?:,? or |, |/)${BRANCH})*)(?: branch(?:es)?)?`,
);

const PROGRAM_AS_VERB = everywhere(pattern`${NEGATED}${TERM}(?= (?:the |or \w+ )?§)`);
const READERS = /^`(?:cat|less|head|grep)`$/;

const EXPLAINED = pattern`^(?:[^§;.]{0,30} \(| with |,? such as |,? like | )${TERM}`;

/** Rewrites idioms to the terms that they mean. One that the sentence itself explains in brackets is left alone. */
export function spellOutIdioms(masked: string, terms: Terms): string {
  // A program in backticks can stand as the verb ("never `cat` `.env`"), and git's subcommands without it.
  const withVerbs = masked
    .replace(PROGRAM_AS_VERB, (term) => (READERS.test(terms.unmask(term)) ? "read" : term))
    .replace(GIT_VERBS, (verbs) => `run ${verbs.replace(/\w{3,}/g, (verb) => terms.add(`git ${verb.toLowerCase()}`))}`);
  const spelt = IDIOMS.reduce(
    (text, [idiom, meaning]) =>
      text.replace(idiom, (words, at: number) =>
        meaning.includes("`") && EXPLAINED.test(text.slice(at + words.length)) ? words : terms.mask(meaning),
      ),
    withVerbs,
  );
  return spelt.replace(PUSH_TO, (_, branches: string) => {
    const names = terms
      .unmask(branches)
      .replaceAll("`", "")
      .split(/,? or |, |(?<=main|master)\//);
    return `run ${names.map((name) => terms.add(`git push * ${name.replace(/^origin\//, "")}`)).join(" or ")}`;
  });
}
