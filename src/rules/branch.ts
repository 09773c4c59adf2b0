import { tryGit } from "../repo/git.ts";
import { matchWord } from "../shell/wildcard.ts";
import validate from "./branch.schema.json?validator";
import { listOf, type OneOrMany, violationOf } from "./changed.ts";
import { delegated, policyHead, type RuleKind } from "./kind.ts";

export interface BranchOptions {
  /** The branches that take no direct work. Default: `main`, `master` and the remote's default branch. */
  protect?: OneOrMany;
  /** Globs, one of which every other branch's name must match. */
  names?: OneOrMany;
}

const USUAL_DEFAULTS = ["main", "master"];

function pointsAt(root: string, name: string, prefix: string): string | undefined {
  return tryGit(root, ["symbolic-ref", "--quiet", name])?.slice(prefix.length);
}

function faultOf({ protect, names }: BranchOptions, current: string, root: string): string | undefined {
  const isAmong = (patterns: OneOrMany) => listOf(patterns).some((pattern) => matchWord(pattern, current));
  const isProtected = protect
    ? isAmong(protect)
    : USUAL_DEFAULTS.includes(current) ||
      pointsAt(root, "refs/remotes/origin/HEAD", "refs/remotes/origin/") === current;
  if (isProtected) return `This change is on the protected branch ${current}.`;
  if (!names || isAmong(names)) return undefined;
  return `The branch name ${current} does not match ${listOf(names).join(" or ")}.`;
}

export const branch: RuleKind<BranchOptions> = {
  name: "branch",
  validate,
  skeleton: { frontmatter: "protect: [main]" },
  compile(rule) {
    const targets = listOf(rule.options.protect ?? USUAL_DEFAULTS).flatMap((name) => [name, `*:${name}`]);
    const deny = targets.map((target) => `git push * ${target}`);
    return [delegated(rule), ...(deny.length ? [{ ...policyHead(rule), kind: "command" as const, deny }] : [])];
  },
  async judge(rules, { after, files, everything, committed }) {
    if (everything || committed || !files.length) return [];
    const current = pointsAt(after.repo.root, "HEAD", "refs/heads/");
    return rules.flatMap((rule) => {
      const fault = current && faultOf(rule.options, current, after.repo.root);
      return fault ? { rule, violation: violationOf("", fault, current) } : [];
    });
  },
};
