import type { Entry } from "../../model/entries/entry.ts";
import { isGeneric, type Term, Vocabulary } from "./terms.ts";

/** Term weights, scaled so that the product of two entries' vectors is their cosine. */
export type Vector = Map<Term, number>;

export interface Point {
  entry: Entry;
  index: number;
  /** Only the terms that another entry has too. */
  vector: Vector;
  titleOnly: Set<Term>;
}

export interface Neighbours {
  a: Point;
  b: Point;
  similarity: number;
}

/** Keeps rarity meaningful in a collection of two or three. */
const UNSEEN_ENTRIES = 10;
/** Below 1, because a mistake that is made often makes its own words common. */
const RARITY_POWER = 0.7;
const MENTION_POWER = 0.6;
/** What one entry may spend on its search, which keeps the whole linear. */
const LOOKUPS = 400;
const CANDIDATES = 10;

export function toPoints(entries: readonly Entry[]): Point[] {
  const vocabulary = new Vocabulary();
  const read = entries.map((entry) => vocabulary.read(entry));
  const rarity = (frequency: number) => Math.log(1 + (entries.length + UNSEEN_ENTRIES) / frequency) ** RARITY_POWER;
  const rarities = Array.from({ length: entries.length + 1 }, (_, frequency) => rarity(frequency));
  return read.map(({ counts: vector, titleOnly }, index) => {
    let squares = 0;
    for (const [term, mentions] of vector) {
      const weight = term.weight * mentions ** MENTION_POWER * (rarities[term.frequency] as number);
      squares += weight * weight;
      if (term.frequency > 1) vector.set(term, weight);
      else vector.delete(term);
    }
    const length = Math.sqrt(squares);
    for (const [term, weight] of vector) vector.set(term, weight / length);
    return { entry: entries[index] as Entry, index, vector, titleOnly };
  });
}

export function product(a: Vector, b: Vector): number {
  if (a.size > b.size) return product(b, a);
  let sum = 0;
  for (const [term, weight] of a) sum += weight * (b.get(term) ?? 0);
  return sum;
}

/** One word in common is chance, and so is a title whose entries tell different stories. */
export function sharesEnough(a: Point, b: Point): boolean {
  const shared = [...a.vector.keys()].filter((term) => b.vector.has(term) && !isGeneric(term));
  const told = shared.filter((term) => !a.titleOnly.has(term) && !b.titleOnly.has(term));
  return shared.some(({ kind }) => kind === "ban") || (shared.length >= 3 && told.length >= 1);
}

/** Each entry with the earlier entries that are most like it, found through its rarest terms. */
export function nearestNeighbours(points: readonly Point[], least: number): Neighbours[] {
  const holders = new Map<Term, Point[]>();
  const scores = new Float64Array(points.length);
  return points.flatMap((b) => {
    const met: Point[] = [];
    let lookups = LOOKUPS;
    for (const term of [...b.vector.keys()].sort((x, y) => x.frequency - y.frequency)) {
      const earlier = holders.get(term) ?? [];
      const weight = b.vector.get(term) as number;
      for (let at = earlier.length - 1; at >= 0 && lookups > 0; at--, lookups--) {
        const a = earlier[at] as Point;
        if (!scores[a.index]) met.push(a);
        scores[a.index] = (scores[a.index] as number) + weight * (a.vector.get(term) as number);
      }
      earlier.push(b);
      holders.set(term, earlier);
    }
    const promising = met.filter(({ index }) => (scores[index] as number) > least / 8);
    promising.sort((x, y) => (scores[y.index] as number) - (scores[x.index] as number));
    for (const { index } of met) scores[index] = 0;
    const pairs = promising.slice(0, CANDIDATES).map((a) => ({ a, b, similarity: product(a.vector, b.vector) }));
    return pairs.filter(({ similarity }) => similarity >= least);
  });
}
