// Which new assertion covers each old one.
import { once } from "../../../util/collections.ts";
import { reportProgress } from "../../../util/progress.ts";
import type { Mark } from "../read/marks.ts";
import { literalsOf, type Term } from "../read/terms.ts";
import type { Check, Test } from "../read/test.ts";
import {
  followsFrom,
  isAboutOtherValue,
  isRefactored,
  isSameClaim,
  isVacuous,
  sameRelation,
  sameSubject,
  usesRow,
} from "./implies.ts";
import { checksOf, inOneLanguage, shareARow } from "./pairs.ts";

export interface Cover {
  check: Check;
  test: Test;
}

export interface Coverage {
  covers: Map<Check, Cover>;
  /** The relation in which each new assertion stands to an old one. Those that are not here are additions. */
  used: Map<Check, Relation>;
}

type Relation = (old: Check, now: Check, test: Test) => boolean;

const HELPER_CALL = /^(assert|expect(?!_)|check|verify)\w+\(/;

export const literalsIn = ({ subject, expected }: Check): Term =>
  [subject, ...expected].flatMap(({ value }) => literalsOf(value));
export const hasAll = (whole: Term, part: Term): boolean =>
  part.length > 0 && part.every((token) => whole.includes(token));

/** The marks that `now` has and `old` lacks. A test that never ran cannot be skipped further. */
export function addedMarks(old: Mark[], now: Mark[]): Mark[] {
  if (old.some(({ effect, condition }) => effect === "skipped" && !condition)) return [];
  return now.filter(
    ({ effect, condition }) => !old.some((mark) => mark.effect === effect && mark.condition === condition),
  );
}

/** All of an old assertion's literals are now in one row of a table. */
const becameRow: Relation = (old, now, test) =>
  usesRow(now) &&
  !usesRow(old) &&
  sameRelation(old, now) &&
  test.contents().rows.some((row) => hasAll([...row.values, ...literalsIn(now)], literalsIn(old)));

/** All of an old assertion's literals are now passed to a helper that another file defines. */
const movedIntoHelper: Relation = (old, now) =>
  Boolean(now.isUnknown) &&
  now.relation !== old.relation &&
  HELPER_CALL.test(now.node.text) &&
  !usesRow(old) &&
  !isVacuous(now) &&
  hasAll(literalsIn(now), literalsIn(old));

export function coverChecks(old: Test[], now: Test[], pairs: Map<Test, Test>): Coverage {
  const coverage: Coverage = { covers: new Map(), used: new Map() };
  const { covers, used } = coverage;
  const candidatesIn = (test: Test) => checksOf(test).map((check) => ({ check, test }));
  // A function that no runner calls cannot stand for a test.
  const anywhere = once(() => now.filter(({ isHelper }) => !isHelper).flatMap(candidatesIn));
  const inItsTest = (test: Test) => (pairs.has(test) ? candidatesIn(pairs.get(test) as Test) : []);

  /** An assertion in some other test counts only if it is about the same thing, and runs whenever the old one did. */
  function servesFromElsewhere(check: Check, test: Test, other: Cover): boolean {
    const isNewlyTabled = usesRow(other.check) && !usesRow(check);
    if (other.check.muted || addedMarks(check.marks, other.check.marks).length) return false;
    if (isNewlyTabled) return true;
    if (other.check.conditions > check.conditions || (usesRow(check) && !shareARow(test, other.test))) return false;
    return !sameSubject(check, other.check) || !isAboutOtherValue(check, other.check);
  }

  /** An assertion that was there before stands for itself alone. A new, stronger one may cover several of other kinds. */
  function isAvailable(candidate: Check, check: Check, relation: Relation): boolean {
    if (!used.has(candidate) || relation === becameRow) return true;
    if (relation !== used.get(candidate)) return false;
    const isOtherKind = candidate.relation !== check.relation || !sameSubject(candidate, check);
    return relation === movedIntoHelper || (relation === followsFrom && isOtherKind);
  }

  function seek(relation: Relation, among: (test: Test) => Cover[]): void {
    for (const [done, test] of old.entries()) {
      reportProgress("old tests", done, old.length);
      for (const check of checksOf(test).filter((one) => !covers.has(one))) {
        const fits = (other: Cover) =>
          inOneLanguage(test, other.test) &&
          isAvailable(other.check, check, relation) &&
          relation(check, other.check, other.test) &&
          (other.test === pairs.get(test) || servesFromElsewhere(check, test, other));
        const candidates = among(test);
        const cover =
          candidates.find((other) => other.check.muted === check.muted && fits(other)) ?? candidates.find(fits);
        if (!cover) continue;
        covers.set(check, cover);
        if (!used.has(cover.check)) used.set(cover.check, relation);
      }
    }
  }

  // The surest relations come first, so that a loose one takes no other's place.
  for (const relation of [isSameClaim, followsFrom]) {
    seek(relation, inItsTest);
    seek(relation, anywhere);
  }
  seek(isRefactored, inItsTest);
  for (const relation of [becameRow, movedIntoHelper]) {
    seek(relation, inItsTest);
    seek(relation, anywhere);
  }
  return coverage;
}
