import { blobId } from "../../repo/view.ts";
import { remembered } from "../../util/collections.ts";
import type { Hit, Source } from "./source.ts";

/** A source, and a way to search it that repeats no earlier search. */
export interface Searchable {
  source: Source;
  /** A rule is known by its identity alone. */
  hitsOf(rule: object, find: (source: Source) => Hit[] | Promise<Hit[]>): Hit[] | Promise<Hit[]>;
}

/** What rules found in each version of a file. In a replay, one commit's new version is the next one's old, or today's. */
export class FoundHits {
  readonly #byVersion = new Map<string, Map<object, Hit[]>>();

  in(file: Source): Searchable {
    const known = remembered(this.#byVersion, `${blobId(Buffer.from(file.text))} ${file.path}`, () => new Map());
    // What another file decides, as tsconfig.json does for an import, may differ in the next commit.
    let standsAlone = true;
    const read = (path: string) => {
      standsAlone = false;
      return file.read(path);
    };
    const source = { ...file, read };
    return {
      source,
      async hitsOf(rule, find) {
        const hits = known.get(rule) ?? (await find(source));
        if (standsAlone) known.set(rule, hits);
        return hits;
      },
    };
  }
}
