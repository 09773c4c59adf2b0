import type { Entry } from "../../markdown/entries/entry.ts";
import type { Model } from "../../model/model.ts";
import { type FixCommit, FixCommits } from "../../prove/fix-commit.ts";
import type { Rule } from "../../specs/kind.ts";
import { groupBy } from "../../util/collections.ts";
import { mask } from "../../util/mask.ts";
import { type Batch, MAX_ENTRY_LINES, passagesIn } from "./batches.ts";
import { GUIDE } from "./guide.ts";
import { specLanguage } from "./language.ts";
import type { DraftingPassage, Line } from "./passages.ts";
import { aboutRepository } from "./repository.ts";

const MAX_FIX_FILES = 8;

const placeOf = ({ file, line }: Entry): string => `${file}:${line}`;

/** Every line starts with its number, so nothing in the text can pass for a part of the brief. */
function numbered(passages: DraftingPassage[]): string {
  const shown = passages.flatMap(({ context, lines, entry }): Line[] => {
    const next = entry && lines[MAX_ENTRY_LINES];
    const rest = next ? [{ number: next.number, text: "[The file has the rest of this entry.]" }] : [];
    return [...context, ...lines.slice(0, next ? MAX_ENTRY_LINES : undefined), ...rest];
  });
  const byNumber = [...new Map(shown.map(({ number, text }) => [number, text]))].sort(([a], [b]) => a - b);
  return byNumber.map(([number, text]) => `${number}| ${text}`).join("\n");
}

function fixNote(entry: Entry, { commit, subject, files }: FixCommit): string {
  const changed = `${files.slice(0, MAX_FIX_FILES).join(", ")}${files.length > MAX_FIX_FILES ? " and more" : ""}`;
  return `- ${placeOf(entry)} was probably fixed by commit ${commit.slice(0, 10)}, "${subject}", in ${changed}.`;
}

/** Writes the briefs of one run. Each is the guide, the spec language, the repository, a batch of text and a task. */
export class Briefs {
  readonly #opening: string;
  readonly #passageCounts: Map<string, DraftingPassage[]>;
  readonly #fixes: Map<Entry, FixCommit>;

  constructor(model: Model, rules: readonly Rule[], passages: DraftingPassage[], batches: Batch[]) {
    this.#opening = [GUIDE, specLanguage(), aboutRepository(model, rules)].join("\n\n");
    this.#passageCounts = groupBy(passages, ({ file }) => [file]);
    const lessons = passagesIn(batches.flat()).flatMap(({ entry }) =>
      entry && entry.kind !== "decision" ? [entry] : [],
    );
    this.#fixes = new FixCommits(model.view, lessons).among(lessons);
  }

  #file(file: string, passages: DraftingPassage[]): string {
    const kind = passages[0]?.entry ? `${passages[0].entry.kind}s` : "instructions";
    const whole = passages.length === this.#passageCounts.get(file)?.length;
    const note = whole ? "" : ", in part: open the file if you need the rest";
    return `## ${file} (${kind}${note})\n\n${numbered(passages)}`;
  }

  #notes(batch: Batch): string[] {
    const repeats = batch.flatMap(({ repeat }) =>
      repeat ? [`- A repeat, recorded ${repeat.occurrences} times: ${repeat.entries.map(placeOf).join(", ")}.`] : [],
    );
    const fixes = passagesIn(batch).flatMap(({ entry }) => {
      const fix = entry && this.#fixes.get(entry);
      return fix ? [fixNote(entry, fix)] : [];
    });
    const notes = [...repeats, ...fixes];
    return notes.length ? [`## What is known of these entries\n\n${notes.join("\n")}`] : [];
  }

  text(batch: Batch, task: string): string {
    const files = [...groupBy(passagesIn(batch), ({ file }) => [file])].map(([file, own]) => this.#file(file, own));
    return mask([this.#opening, "# The text", ...files, ...this.#notes(batch), "# Your task", task].join("\n\n"));
  }
}
