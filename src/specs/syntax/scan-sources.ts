import { isComplete } from "../../policy/excuse-comment.ts";
import { isOurPath } from "../../policy/file.ts";
import type { ChangedFile } from "../../repo/change.ts";
import { decode, LARGEST_TEXT, type RepoView } from "../../repo/view.ts";
import { groupBy } from "../../util/collections.ts";
import { reportProgress } from "../../util/progress.ts";
import { isText } from "../changed.ts";
import { type Excuse, excusesIn } from "../excuses/excuses.ts";
import type { Judged, JudgedChange, Rule, Violation } from "../kind.ts";
import { isShipped, namesOf } from "../names.ts";
import { addedHits, type Placed } from "./added.ts";
import { sourceOf } from "./embedded/code-in.ts";
import type { Searchable } from "./found-hits.ts";
import { type Scope, scopeMatcher } from "./scope.ts";
import type { Hit, Range, Source } from "./source.ts";
import { COULD_NOT_CHECK, TooSlow, Unchecked } from "./unchecked.ts";

/** What a `code` or `import` rule looks for. */
export interface Finder {
  /** Whether files like this one can hold a hit. The rule's scope is applied apart from this. */
  reads(path: string): boolean;
  /** It needs no grammar, and so reads a file of any size. */
  textOnly?: boolean;
  find(source: Source): Hit[] | Promise<Hit[]>;
}

export type FinderOf<Options> = (options: Options, fromPack: boolean) => Finder;

export const isGenerated = (path: string): boolean => isOurPath(path) || `/${path}`.includes("/node_modules/");
const BATCH = 500;
const FEW = 50;
const MAX_TEXT = 200;

export function sourceAt(view: RepoView | undefined, path: string): Source | undefined {
  if (!isText(view, path)) return undefined;
  const bytes = view.bytes(path, LARGEST_TEXT);
  return bytes instanceof Buffer ? sourceOf(path, decode(bytes), (other) => view.read(other)) : undefined;
}

/** Positions for hits that come in order, in one pass over each file. */
function violationsAt(hits: Placed[], message: string): Violation[] {
  let cursor = { file: "", line: 1, lineStart: 0 };
  return hits.map(({ file, source: { text }, hit: { start, end } }) => {
    if (cursor.file !== file) cursor = { file, line: 1, lineStart: 0 };
    for (let at = text.indexOf("\n", cursor.lineStart); at !== -1 && at < start; at = text.indexOf("\n", at + 1))
      cursor = { file, line: cursor.line + 1, lineStart: at + 1 };
    const [shown = ""] = text.slice(start, Math.min(end, start + MAX_TEXT)).split(/\r?\n/);
    return { file, line: cursor.line, column: start - cursor.lineStart + 1, text: shown, message };
  });
}

type Excused = Placed & { excuse: Excuse };

const holds = (range: Range | undefined, { start }: Hit): boolean =>
  !!range && range.start <= start && start < range.end;

/** One rule's search through a change. */
class Search<Options extends Scope> {
  readonly rule: Rule<Options>;
  readonly hits: Record<"before" | "after", Placed[]> = { before: [], after: [] };
  /** Kept apart, so that a line whose excuse is removed counts as new, and an excused line excuses no copy of itself. */
  readonly excused: Record<"before" | "after", Excused[]> = { before: [], after: [] };
  readonly unchecked: Violation[] = [];
  readonly #finder: Finder;
  readonly #inScope: (path: string) => boolean;
  #stopped = false;

  constructor(rule: Rule<Options>, finder: Finder) {
    this.rule = rule;
    this.#finder = finder;
    this.#inScope = scopeMatcher(rule.options);
  }

  reads(path: string): boolean {
    return this.#finder.reads(path) && this.#inScope(path) && path !== this.rule.file && !isGenerated(path);
  }

  async scan(side: "before" | "after", { source, hitsOf }: Searchable, file: string): Promise<void> {
    if (this.#stopped) return;
    try {
      const hits = (await hitsOf(this.rule, this.#finder.find)).sort((a, b) => a.start - b.start);
      const names = namesOf(this.rule);
      const own = (hits.length ? excusesIn(source) : []).filter(({ rules }) =>
        rules.some((name) => names.includes(name)),
      );
      for (const hit of hits) {
        // An excuse may have to spell what the rule forbids.
        if (own.some((excuse) => holds(excuse, hit))) continue;
        const excuse = own.find((each) => isComplete(each) && !hit.wholeFile && holds(each.covers, hit));
        if (excuse) this.excused[side].push({ hit, source, file, excuse });
        else this.hits[side].push({ hit, source, file });
      }
    } catch (error) {
      if (!(error instanceof Unchecked)) throw error;
      this.#stopped = error instanceof TooSlow;
      // An old file that cannot be read excuses nothing, and is no fault of the change.
      if (side === "before") return;
      const message = `${COULD_NOT_CHECK}: ${error.message}.`;
      this.unchecked.push({ file, line: 1, column: 1, text: "", message });
    }
  }

  violations(): Violation[] {
    const added = addedHits(this.hits.before, this.hits.after, this.rule);
    const distinct = added.filter(
      ({ file, hit }, at) => file !== added[at - 1]?.file || hit.start !== added[at - 1]?.hit.start,
    );
    return [...violationsAt(distinct, this.rule.title), ...this.unchecked];
  }

  /** One for each comment that excuses something. */
  excusedViolations(): Violation[] {
    const byReason = (list: Excused[]) => groupBy(list, ({ excuse }) => [excuse.reason]);
    const old = byReason(this.excused.before);
    const changed = [...byReason(this.excused.after)].flatMap(([reason, now]) =>
      addedHits(old.get(reason) ?? [], now, this.rule),
    );
    const added = new Set(changed.map((placed) => (placed as Excused).excuse));
    const firsts = this.excused.after.filter(({ excuse }, at, all) => excuse !== all[at - 1]?.excuse);
    return violationsAt(firsts, this.rule.title).map((violation, at) => {
      const { excuse } = firsts[at] as Excused;
      return { ...violation, excuse: { start: excuse.start, reason: excuse.reason, isNew: added.has(excuse) } };
    });
  }
}

/** File by file, so that each is parsed once for all rules. */
async function scanSide<Options extends Scope>(
  searches: Search<Options>[],
  change: JudgedChange,
  side: "before" | "after",
): Promise<void> {
  const pathOn = (file: ChangedFile): string => (side === "after" ? file.path : file.oldPath);
  const present = change.files.filter(({ status }) => status !== (side === "after" ? "deleted" : "added"));
  const files = present.filter((file) => searches.some((search) => search.reads(pathOn(file))));
  // Other kinds want the other files, and in a small change one read costs less than two.
  if (files.length && side === "before" && present.length <= FEW) change.before?.prefetch(present.map(pathOn));
  for (const [index, file] of files.entries()) {
    reportProgress("source files", index, files.length);
    if (index % BATCH === 0) change[side]?.prefetch(files.slice(index, index + BATCH).map(pathOn));
    const source = sourceAt(change[side], pathOn(file));
    if (!source) continue;
    const searchable: Searchable = change.found?.in(source) ?? { source, hitsOf: (_, find) => find(source) };
    for (const search of searches) if (search.reads(source.path)) await search.scan(side, searchable, file.path);
  }
}

/** What the change adds that these rules forbid. The old files are read only for rules that have a hit. */
export async function judgeSources<Options extends Scope>(
  finderOf: FinderOf<Options>,
  rules: Rule<Options>[],
  change: JudgedChange,
): Promise<Judged<Options>[]> {
  const searches = rules.map((rule) => new Search(rule, finderOf(rule.options, isShipped(rule))));
  await scanSide(searches, change, "after");
  const withHits = searches.filter(({ hits, excused }) => hits.after.length || excused.after.length);
  if (!change.everything) await scanSide(withHits, change, "before");
  return searches.flatMap((search) =>
    [...search.violations(), ...(change.withExcused ? search.excusedViolations() : [])].map((violation) => ({
      rule: search.rule,
      violation,
    })),
  );
}
