import { code } from "./code.ts";
import { command } from "./command.ts";
import { importKind } from "./import.ts";
import type { RuleKind } from "./kind.ts";
import { path } from "./path.ts";
import { remind } from "./remind.ts";

export const kinds: RuleKind[] = [code, importKind, command, path, remind];

export function kindNamed(name: unknown): RuleKind | undefined {
  return kinds.find((kind) => kind.name === name);
}
