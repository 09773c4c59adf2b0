import type { Doc } from "../../model/document.ts";
import type { Model } from "../../model/model.ts";
import { isGlob } from "../../model/references/notation.ts";
import type { Reference } from "../../model/references/reference.ts";
import { resolve } from "./resolve.ts";

/** The existing files or folders that a reference leads a reader to. A name that fits several leads to none. */
export function targetsOf({ view }: Model): (doc: Doc, reference: Reference) => string[] {
  return (doc, reference) => {
    const { form, target } = reference;
    // `*.md` describes files; it does not say where they are.
    if (form === "task" || (isGlob(target) && target.startsWith("*"))) return [];
    const paths = resolve(view, doc.path, reference)?.paths.filter(Boolean) ?? [];
    return paths.length === 1 || isGlob(target) ? paths : [];
  };
}
