import type { Doc } from "../../model/document.ts";
import type { Model } from "../../model/model.ts";

export interface Routes {
  linted: Doc[];
}

export async function findRoutes(model: Model): Promise<Routes> {
  return { linted: model.docs };
}
