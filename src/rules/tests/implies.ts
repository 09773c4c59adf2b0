import type { Claim } from "./claims.ts";
import {
  EXPECTATION_NAME,
  hasInOrder,
  isConstant,
  literalsOf,
  NULL,
  numberIn,
  type Operand,
  ROW,
  same,
  startsWith,
  type Term,
} from "./terms.ts";

/** Matchers, each with those that check less of the same thing. */
const LAXER: Record<string, RegExp> = {
  toStrictEqual: /^toEqual$/,
  strictEqual: /^equal$/,
  deepStrictEqual: /^deepEqual$/,
  expect_identical: /^expect_(equal|equivalent|setequal)$/,
  expect_equal: /^expect_(equivalent|setequal)$/,
};
const ANY_ERROR = /^(Error|Exception|BaseException)$/;
const WILDCARD = /^(any|anything|ANY|\w+Containing|stringMatching)$/;
const FALSY = ["#false", "#0", '"', NULL, "#undefined"];
/** Relations that an equality settles, whatever they compare with. */
const ABOUT_SHAPE = /^(type|typeof|property|match|regex|named|empty|snapshot|startswith|endswith)$/;

/** Whether `true` and `x == true` differ, as they do where any value can stand in a condition. */
export interface Dialect {
  strictBooleans: boolean;
  /** node:assert/strict makes `equal` strict. */
  strictEqual: boolean;
}

const only = ({ expected }: Claim): Term => expected[0]?.value ?? [];
const textOf = (term: Term): string =>
  literalsOf(term)
    .map((token) => token.slice(1))
    .join("\n");

/** A claim that holds whatever the code under test does. */
export function isVacuous({ relation, subject, expected }: Claim): boolean {
  if (relation === "fails" || !subject.value.length) return false;
  if (expected.some(({ value }) => same(value, subject.value) && !value.includes(ROW))) return true;
  // A variable that starts as a constant, such as a counter or an empty list, may be changed by the code under test.
  return isConstant(subject.written) && expected.every(({ value }) => isConstant(value));
}

function sameExpectation(old: Operand, now: Operand, subject: Operand): boolean {
  if (same(old.value, now.value)) return true;
  const literals = literalsOf(old.value);
  if (old.value.includes(ROW) && now.value.includes(ROW)) return same(literals, literalsOf(now.value));
  const wildcards = ({ value }: Operand) => value.filter((token) => WILDCARD.test(token)).length;
  if (wildcards(now) < wildcards(old)) return hasInOrder(now.value, literals);
  // The same variable, given another value: an input that the test gets back, unless it is plainly the answer.
  const isAnswer = isConstant(old.value) && !hasInOrder(subject.value, literals);
  return same(old.written, now.written) && !isAnswer && !old.written.some((name) => EXPECTATION_NAME.test(name));
}

function sameExpectations(old: Claim, now: Claim): boolean {
  return old.expected.every((one, at) => now.expected[at] && sameExpectation(one, now.expected[at], old.subject));
}

function withinBound(value: number, { relation, expected }: Claim): boolean {
  const bound = numberIn(expected[0]?.value);
  return { "<": value < bound, "<=": value <= bound, ">": value > bound, ">=": value >= bound }[relation] ?? false;
}

/** Whether a subject that equals `value` meets a weaker claim about it. */
function valueMeets(value: Term, old: Claim): boolean {
  const known = isConstant(value);
  const falsy = FALSY.includes(value.join("")) || value.join("") === "[]";
  if (old.relation === "true") return old.negated === falsy;
  if (old.relation === "equals") return old.negated && !same(value, only(old));
  if (/^[<>]/.test(old.relation)) return !known || withinBound(numberIn(value), old);
  if (/^(contains|matchobject)$/.test(old.relation)) {
    const present = literalsOf(only(old)).every(
      (token) => textOf(value).includes(token.slice(1)) || value.includes(token.slice(1)),
    );
    return present !== old.negated || !known;
  }
  return ABOUT_SHAPE.test(old.relation);
}

function asBoolean(claim: Claim): Claim {
  const truth = claim.relation === "equals" ? ["#false", "#true"].indexOf(only(claim).join("")) : -1;
  return truth < 0 ? claim : { ...claim, relation: "true", negated: claim.negated === Boolean(truth), expected: [] };
}

/** Whether `now` asks at least as much as `old`, given that both are about one subject. */
function asksAsMuch(old: Claim, now: Claim, dialect: Dialect): boolean {
  const { relation } = old;
  if (relation === now.relation && old.negated === now.negated) {
    if (relation === "equals") {
      const laxer = LAXER[old.matcher ?? ""]?.test(now.matcher ?? "") && !dialect.strictEqual;
      const wider =
        now.tolerance !== undefined &&
        !Object.is(now.tolerance, old.tolerance) &&
        !(now.tolerance <= (old.tolerance ?? 0));
      const loosened = now.expected.length > old.expected.length;
      return (
        !laxer &&
        !wider &&
        !loosened &&
        sameExpectations({ ...old, expected: old.expected.slice(0, now.expected.length) }, now)
      );
    }
    if (sameExpectations(old, now)) return true;
    if (/^(throws|warns|warning|message|contains|match|regex)$/.test(relation) && !old.negated) {
      const details = old.expected.filter(({ value }) => !ANY_ERROR.test(value.join("")));
      const keeps =
        (detail: Term) =>
        ({ value }: Operand) =>
          detail.length === 1 && detail[0]?.startsWith('"')
            ? textOf(value).includes(detail[0].slice(1))
            : hasInOrder(value, detail);
      return details.every(({ value }) => now.expected.some(keeps(value)));
    }
    if (relation === "matchobject") return hasInOrder(only(now), only(old));
  }
  if (now.negated) return false;
  if (relation[0] === now.relation[0] && /^[<>]/.test(relation))
    return withinBound(numberIn(only(now)), old) || (now.relation.length === 1 && same(only(now), only(old)));
  if (now.relation === "equals") return valueMeets(only(now), old);
  if (relation.startsWith("called") && !old.negated && now.relation.startsWith("called")) {
    if (relation === "called") return only(now)[0] !== "#0" || now.relation !== "calledtimes";
    return (
      /once/.test(now.relation) && (relation === "calledtimes" ? only(old)[0] === "#1" : sameExpectations(old, now))
    );
  }
  return isPresence(old);
}

/** The weakest kind of claim: that there is something. Any positive claim about it, or a part of it, says as much. */
function isPresence(claim: Claim): boolean {
  if (claim.relation === "true") return !claim.negated && claim.subject.written.at(-1) !== ")";
  return claim.relation === "equals" && claim.negated && [NULL, "#undefined"].includes(only(claim).join(""));
}

const either = (test: (old: Term, now: Term) => boolean, old: Operand, now: Operand): boolean =>
  test(old.value, now.value) || test(old.written, now.written);

/** `now` is about a whole, and `old` about a part of it; or the other way round. */
function followsFromRelative(old: Claim, now: Claim): boolean {
  if (now.negated) return false;
  const isPart = either((whole, part) => startsWith(part, whole), old.subject, now.subject);
  if (isPart) return isPresence(old);
  const partOf = (part: Term, whole: Term) =>
    hasInOrder(part, whole) && whole.length > 0 && part.length - whole.length <= 6;
  if (now.relation !== "equals" || now.tolerance) return false;
  const isSize = old.subject.written.at(-1) === "length";
  const isResult = /^is_(ok|err)$/.test(old.subject.written.at(-3) ?? "");
  if (isResult) return either((a, b) => startsWith(b, a.slice(0, -4)), old.subject, now.subject);
  if (!either(partOf, old.subject, now.subject)) return false;
  if (isSize || old.relation !== "equals" || old.negated) return true;
  return literalsOf(only(old)).length > 0 && hasInOrder(only(now), literalsOf(only(old)));
}

/**
 * Whether a test that makes the claim `now` still checks what `old` did. With `renamed`, the subjects may differ in
 * their names and gain arguments, as when the code under test is refactored, but must keep their inputs.
 */
export function implies(written: Claim, before: Claim, dialect: Dialect, renamed = false): boolean {
  const [now, old] = dialect.strictBooleans ? [asBoolean(written), asBoolean(before)] : [written, before];
  if (isVacuous(now) && !isVacuous(old)) return false;
  if (old.relation === "fails") return now.relation === "fails" || now.relation === "throws";
  if (renamed) {
    const keepsInputs = (a: Term, b: Term) => hasInOrder(literalsOf(b), literalsOf(a));
    const escapes = now.subject.value.some(
      (token) => /^(\|\||or|\?\?|&&)$/.test(token) && !old.subject.value.includes(token),
    );
    const fed =
      keepsInputs(old.subject.value, now.subject.value) ||
      (now.subject.value.length < old.subject.value.length && keepsInputs(old.subject.written, now.subject.written));
    return fed && !escapes && now.relation === old.relation && asksAsMuch(old, now, dialect);
  }
  if (either(same, old.subject, now.subject)) return asksAsMuch(old, now, dialect);
  const [other] = now.expected;
  if (now.relation === "equals" && other && either(same, old.subject, other)) {
    return asksAsMuch(old, { ...now, subject: other, expected: [now.subject] }, dialect);
  }
  return followsFromRelative(old, now);
}

export const sameSubject = (a: Claim, b: Claim): boolean => either(same, a.subject, b.subject);
