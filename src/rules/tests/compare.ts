import type { Revision } from "../changed.ts";
import type { Violation } from "../kind.ts";
import { type Language, languageOf } from "../syntax/parse.ts";
import type { Mark } from "./definitions.ts";
import { type Dialect, implies, isVacuous, sameSubject } from "./implies.ts";
import type { Node } from "./node.ts";
import { type Check, readSuite, type Test } from "./suite.ts";
import type { Row } from "./tables.ts";
import { hasInOrder, literalsOf, ROW, same, type Term } from "./terms.ts";

interface Placed extends Test {
  file: string;
  dialect: Dialect;
}

/** A check of the new tests. Each can stand for one old check. */
interface Offer {
  check: Check;
  test: Placed;
  taken?: boolean;
}

const firstLine = (node: Node): string => (node.text.split("\n")[0] ?? "").trim().slice(0, 120);
const at = (file: string, node: Node, message: string): Violation => ({
  file,
  ...node.position,
  text: firstLine(node),
  message,
});
const quoted = (node: Node): string => `\`${node.text.replace(/\s+/g, " ").replace(/^(.{100}).+/, "$1…")}\``;

function testsOf(file: string, text: string | undefined, helpers: boolean): { tests: Placed[]; focused: Mark[] } {
  const language = languageOf(file) as Language;
  const { tests, focused } = text === undefined ? { tests: [], focused: [] } : readSuite(language, text, helpers);
  const strictEqual = /assert\/strict|strict as assert|\.strict\b/.test(text ?? "");
  const dialect = { strictBooleans: ["r", "go", "rust"].includes(language), strictEqual };
  // In Python, a later function of the same name replaces the earlier one.
  const alive = language === "python" ? [...new Map(tests.map((test) => [test.fullTitle, test])).values()] : tests;
  return { focused, tests: alive.map((test) => ({ ...test, file, dialect })) };
}

function addedMarks(old: Mark[], now: Mark[]): Mark[] {
  if (old.some(({ effect, condition }) => effect === "skipped" && !condition)) return [];
  const left = [...old];
  return now.filter(({ effect, condition }) => {
    const index = left.findIndex((mark) => mark.effect === effect && mark.condition === condition);
    return index < 0 || !left.splice(index, 1);
  });
}

const literalsIn = ({ subject, expected }: Check): Term =>
  [subject, ...expected].flatMap(({ value }) => literalsOf(value));
const hasAll = (whole: Term, part: Term): boolean => part.length > 0 && part.every((token) => whole.includes(token));
const usesRow = ({ subject, expected }: Check) => [subject, ...expected].some(({ value }) => value.includes(ROW));
const isLive = ({ muted }: Check): boolean => !muted;

/** Whether a check became a row of a table, or the arguments of a helper that another file defines. */
function movedIntoData(old: Check, offers: Offer[]): Offer | undefined {
  return offers.find(({ check, test }) => {
    if (!isLive(check) || isVacuous(check)) return false;
    const isOpaque =
      /^(assert|expect|check|verify)[A-Z_]\w*\(/.test(check.node.text) &&
      !check.matcher &&
      !/^expect_/.test(check.node.text);
    if (isOpaque && check.relation !== old.relation) return hasAll(literalsIn(check), literalsIn(old));
    if (!usesRow(check) || usesRow(old) || check.relation !== old.relation || check.negated !== old.negated)
      return false;
    return test.contents().rows.some(({ values }) => hasAll([...values, ...literalsIn(check)], literalsIn(old)));
  });
}

/** Whether a row became an assertion of its own. */
function spelledOut({ values }: Row, tests: Placed[]): boolean {
  const checks = tests.flatMap((test) => test.contents().checks).filter((check) => isLive(check) && !usesRow(check));
  return checks.some((check) => hasAll(literalsIn(check), literalsOf(values)));
}

function lostRows(old: Row[], tests: Placed[]): Row[] {
  const rows = tests.flatMap((test) => test.contents().rows);
  const isKept = ({ values }: Row) => rows.some((row) => same(row.values, values));
  const missing = old.filter((row) => !isKept(row) && !spelledOut(row, tests));
  // A new column lengthens every row; a row that grows alone has a new value.
  const grew = ({ values }: Row) => rows.some((row) => hasInOrder(row.values, values));
  return missing.length === old.length && missing.every(grew) ? [] : missing;
}

class Comparison {
  readonly found: Violation[] = [];
  readonly #twins = new Map<Placed, Placed>();
  readonly #offers = new Map<Placed, Offer[]>();
  readonly #heirs = new Map<Check, Offer>();
  readonly #old: Placed[];
  readonly #now: Placed[];

  constructor(old: Placed[], now: Placed[]) {
    this.#old = old;
    this.#now = now;
    for (const test of now)
      this.#offers.set(
        test,
        test.contents().checks.map((check) => ({ check, test })),
      );
    const unpaired = new Set(now);
    const keys = [
      (test: Placed) => `${test.file} ${test.fullTitle}`,
      (test: Placed) => test.fullTitle,
      (test: Placed) => test.title,
    ];
    for (const key of keys) {
      for (const test of old.filter((one) => !this.#twins.has(one))) {
        const twin = [...unpaired].find((other) => key(other) === key(test));
        if (twin && unpaired.delete(twin)) this.#twins.set(test, twin);
      }
    }
  }

  /** Gives each old check an heir: the surest matches first, so that a loose one takes nobody's place. */
  #inherit(): void {
    const everywhere = [...this.#offers.values()].flat();
    const paired = new Set(this.#twins.values());
    const inNewTests = everywhere.filter(({ test }) => !paired.has(test));
    const inTwin = (test: Placed) => this.#offers.get(this.#twins.get(test) as Placed);
    const passes: [(test: Placed) => Offer[] | undefined, boolean][] = [
      [inTwin, false],
      [() => everywhere, false],
      [(test) => inTwin(test) ?? inNewTests, true],
    ];
    for (const [offersFor, renamed] of passes) {
      for (const test of this.#old) {
        for (const old of test.contents().checks.filter((check) => !this.#heirs.has(check))) {
          const fitting = (offersFor(test) ?? []).filter((offer) =>
            implies(offer.check, old, offer.test.dialect, renamed),
          );
          // One claim about a whole may replace several about its parts.
          const free = fitting.filter(
            ({ check, taken }) => !taken || (!renamed && (!sameSubject(check, old) || check.relation !== old.relation)),
          );
          const heir = free.find(({ check }) => isLive(check) && check.relation === old.relation) ?? free[0];
          if (!heir) continue;
          heir.taken ||= heir.check.relation === old.relation;
          this.#heirs.set(old, heir);
        }
      }
    }
  }

  #marks(old: Mark[], now: Mark[], { file, title }: Placed): void {
    for (const { node, effect } of addedMarks(old, now))
      this.found.push(at(file, node, `"${title}" is now ${effect}.`));
  }

  #weakened(old: Check, { check, test }: Offer): void {
    this.#marks(old.marks, check.marks, test);
    const fault = check.muted ?? (check.conditions > old.conditions && "checked only under a new condition");
    if (fault && !old.muted)
      this.found.push(at(test.file, check.node, `An assertion of "${test.title}" is now ${fault}.`));
  }

  #lost(old: Check, twin: Placed): void {
    const spare = this.#offers.get(twin)?.filter(({ taken }) => !taken) ?? [];
    const related = spare.find(({ check }) => sameSubject(check, old));
    const { check } = related ?? spare[0] ?? {};
    const isValue =
      related && check?.relation === old.relation && check.matcher === old.matcher && check.negated === old.negated;
    const what = !check ? "lost an assertion:" : isValue ? "expects another value. It was" : "no longer checks";
    this.found.push(at(twin.file, check?.node ?? twin.node, `"${twin.title}" ${what} ${quoted(old.node)}.`));
  }

  #judge(test: Placed, everywhere: Offer[]): void {
    const { checks, rows, marks } = test.contents();
    const lost: Check[] = [];
    let successor = this.#twins.get(test);
    for (const old of checks.filter((check) => !isVacuous(check))) {
      const heir = this.#heirs.get(old);
      const moved = heir ? undefined : movedIntoData(old, everywhere);
      if (heir) this.#weakened(old, heir);
      else if (moved) this.#marks(old.marks, moved.check.marks, moved.test);
      else if (isLive(old) && !(rows.length && rows.every((row) => spelledOut(row, this.#now)))) lost.push(old);
      successor ??= (heir ?? moved)?.test;
    }
    const paired = new Set(this.#twins.values());
    // With no assertion to know it by, any new test of the file may be this one renamed.
    if (!lost.length) successor ??= this.#now.find((other) => other.file === test.file && !paired.has(other));
    if (!successor) {
      const mattered = !test.isHelper && (checks.length > 0 || !marks.length);
      if (mattered)
        this.found.push({
          file: test.file,
          line: 1,
          column: 1,
          text: "",
          message: `The test "${test.title}" is gone, or no longer checks what it did.`,
        });
      return;
    }
    this.#twins.set(test, successor);
    this.#marks(marks, successor.contents().marks, successor);
    for (const old of lost) this.#lost(old, successor);
    for (const row of lostRows(rows, this.#now)) {
      this.found.push(
        at(successor.file, successor.node, `"${successor.title}" lost or changed the case ${quoted(row.node)}.`),
      );
    }
  }

  run(): Violation[] {
    this.#inherit();
    const everywhere = [...this.#offers.values()].flat();
    for (const test of this.#old) this.#judge(test, everywhere);
    return this.found;
  }
}

/** The file's text without its tests: the helpers, constants and groups that give a test its meaning. */
function surroundings(text: string, tests: Test[]): string {
  let from = 0;
  const between = tests.map(({ node }) => {
    const start = text.indexOf(node.decorators[0]?.text ?? node.text, from);
    const gap = text.slice(from, start);
    from = text.indexOf(node.text, start) + node.text.length;
    return gap;
  });
  return [...between, text.slice(from)].join("").replace(/[\s;]/g, "");
}

/** How a change weakens the tests in these files. A test may move between them. */
export function weakenedTests(revisions: Revision[]): Violation[] {
  const found: Violation[] = [];
  const [old, now]: [Placed[], Placed[]] = [[], []];
  for (const { path, oldPath, before, after } of revisions) {
    const helpers = !/\.rs$/.test(path) || /(^|\/)tests\//.test(path);
    const [was, is] = [testsOf(oldPath, before, helpers), testsOf(path, after, helpers)];
    for (const { node } of is.focused.slice(was.focused.length)) {
      found.push(at(path, node, "This `only` switches off the other tests."));
    }
    const source = ({ fullTitle, node }: Test) =>
      [fullTitle, ...node.decorators.map(({ text }) => text), node.text].join("\n");
    const settled = surroundings(before ?? "", was.tests) === surroundings(after ?? "", is.tests);
    const [oldSources, newSources] = [was, is].map(({ tests }) => new Set(settled ? tests.map(source) : []));
    old.push(...was.tests.filter((test) => !newSources?.has(source(test))).map((test) => ({ ...test, file: path })));
    now.push(...is.tests.filter((test) => !oldSources?.has(source(test))));
  }
  if (old.length) found.push(...new Comparison(old, now).run());
  // A mark on a group, or an assertion in a helper, is met once for each test that it reaches.
  const key = ({ file, line, column, text, message }: Violation) =>
    [file, line, column, /lost|gone/.test(message) ? message : text].join();
  return [...new Map(found.map((violation) => [key(violation), violation])).values()];
}
