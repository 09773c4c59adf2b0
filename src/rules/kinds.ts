import type { RuleKind } from "./kind.ts";

export const kinds: RuleKind[] = [];

export function kindNamed(name: unknown): RuleKind | undefined {
  return kinds.find((kind) => kind.name === name);
}
