import { command } from "./command.ts";
import type { RuleKind } from "./kind.ts";
import { path } from "./path.ts";
import { remind } from "./remind.ts";

export const kinds: RuleKind[] = [command, path, remind];

export function kindNamed(name: unknown): RuleKind | undefined {
  return kinds.find((kind) => kind.name === name);
}
