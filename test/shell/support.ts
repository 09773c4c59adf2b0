import { judge } from "../../src/policy/judge.ts";
import { compilePolicy } from "../../src/rules/compile.ts";
import { ruleFrom } from "../../src/rules/load.ts";
import { selectedPackSpecs } from "../../src/rules/packs.ts";

export const PLACE = { root: "/home/dev/project", cwd: "/home/dev/project", home: "/home/dev" };

/** A policy line with the given keys. */
export const line = (id, keys) => ({ id, level: "deny", title: id, advice: "Ask.", spec: `specs/${id}.md`, ...keys });

export const packPolicy = (...packs) =>
  compilePolicy(selectedPackSpecs({ packs }).flatMap((spec) => ruleFrom(spec).rules));

/** The safety pack and three rules of a project. */
export const POLICY = [
  ...packPolicy("safety"),
  line("no-pip-install", { kind: "command", deny: ["pip install"] }),
  line("no-publish", { kind: "command", deny: ["npm publish"] }),
  line("read-only-data", { kind: "path", write: ["data/**"] }),
];

export const verdictOn = (command, policy = POLICY, place = PLACE, dialect = "posix") =>
  judge({ kind: "shell", command, dialect }, policy, place);

export const decisionOn = (...args) => verdictOn(...args).decision;
