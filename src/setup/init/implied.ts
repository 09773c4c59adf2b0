import type { Model } from "../../model/model.ts";

export interface ImpliedSpec {
  path: string;
  content: string;
  title: string;
  recommended: boolean;
}

export async function impliedSpecs(_model: Model): Promise<ImpliedSpec[]> {
  return [];
}
