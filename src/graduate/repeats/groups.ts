import { type Point, product, type Vector, vectorOf } from "./similarity.ts";

export interface Group {
  points: Point[];
  /** The sum of its points' vectors, once it has two, so that one product covers all pairs with another group. */
  sum?: Vector;
  /** The marks that joined its entries, one sentence each. */
  marks: string[];
  /** Names of the sets of entries, kept apart, that it holds one of. */
  apart: Set<number>;
}

/** Many pairs that agree are better evidence than one, so the average that two large groups need is a little lower. */
const SIZE_BONUS = 0.08;

const sumOf = ({ sum, points }: Group): Vector => sum ?? vectorOf(points[0] as Point);

/** Groups that start as one entry each and only ever merge. */
export class Grouping {
  readonly #groupOf: Group[];

  constructor(points: readonly Point[], apartSets: (point: Point) => number[]) {
    this.#groupOf = points.map((point) => ({
      points: [point],
      marks: [],
      apart: new Set(apartSets(point)),
    }));
  }

  get groups(): Group[] {
    return [...new Set(this.#groupOf)];
  }

  /** How alike the groups of two points are as a whole. One close pair cannot chain two topics together. */
  likeness(a: Point, b: Point): number {
    const [first, second] = this.#bySize(a, b);
    if (first === second) return 0;
    const pairs = first.points.length * second.points.length;
    return product(sumOf(first), sumOf(second)) / pairs ** (1 - SIZE_BONUS);
  }

  /** Does nothing where that would unite entries that are kept apart. */
  merge(a: Point, b: Point, mark?: string): void {
    const [small, large] = this.#bySize(a, b);
    if (small === large || [...small.apart].some((set) => large.apart.has(set))) return;
    large.sum ??= new Map(sumOf(large));
    for (const [term, weight] of sumOf(small)) large.sum.set(term, (large.sum.get(term) ?? 0) + weight);
    for (const set of small.apart) large.apart.add(set);
    for (const point of small.points) {
      large.points.push(point);
      this.#groupOf[point.index] = large;
    }
    for (const text of mark ? [...small.marks, mark] : small.marks) large.marks.push(text);
  }

  #bySize(a: Point, b: Point): [Group, Group] {
    const [first, second] = [this.#groupOf[a.index] as Group, this.#groupOf[b.index] as Group];
    return first.points.length < second.points.length ? [first, second] : [second, first];
  }
}
