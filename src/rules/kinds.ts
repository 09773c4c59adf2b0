import { artifacts } from "./artifacts.ts";
import { branch } from "./branch.ts";
import { code } from "./code.ts";
import { command } from "./command.ts";
import { commit } from "./commit.ts";
import { dependencies } from "./dependencies.ts";
import { importKind } from "./import.ts";
import type { RuleKind } from "./kind.ts";
import { path } from "./path.ts";
import { remind } from "./remind.ts";
import { secrets } from "./secrets.ts";
import { size } from "./size.ts";
import { tests } from "./tests.ts";
import { together } from "./together.ts";
import { triage } from "./triage.ts";
import { verify } from "./verify.ts";

export const kinds: RuleKind[] = [
  code,
  importKind,
  command,
  path,
  remind,
  tests,
  together,
  dependencies,
  secrets,
  size,
  branch,
  commit,
  verify,
  artifacts,
  triage,
];

export function kindNamed(name: unknown): RuleKind | undefined {
  return kinds.find((kind) => kind.name === name);
}
