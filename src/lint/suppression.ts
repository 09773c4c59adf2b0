import type { Finding } from "../model/finding.ts";
import type { Model } from "../model/model.ts";

export async function unsuppressed<Found extends Finding>(findings: Found[], _model: Model): Promise<Found[]> {
  return findings;
}
