import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Level } from "../policy/rules.ts";
import { HarnessError } from "../repo/errors.ts";
import type { RepoView } from "../repo/view.ts";
import validate from "./config.schema.json?validator";
import { positionAt, type Severity } from "./finding.ts";
import { schemaProblems } from "./schema.ts";

export const CONFIG_FILE = "harness-spec.json";

type Severities = Record<string, Severity | "off">;

/** See config.schema.json for what each key means. */
export interface Config {
  runners?: string[];
  packs?: string[];
  levels?: Record<string, Level>;
  locations?: Partial<Record<"instructions" | "lessons" | "footguns" | "decisions" | "docs" | "ignore", string[]>>;
  lint?: { rules?: Severities; overrides?: { files: string[]; rules: Severities }[] };
  budget?: { lines?: number; tokens?: number };
  nativeDeny?: "default" | "all" | "none";
  linters?: string[];
  source?: string;
  ci?: { workflow?: boolean; setup?: string[]; owner?: string };
}

export function parseConfig(text: string): Config {
  const invalid = (offset: number, message: string): HarnessError => {
    const { line, column } = positionAt(text, offset);
    return new HarnessError(`${CONFIG_FILE}:${line}:${column}: ${message}`);
  };
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0])
    throw invalid(errors[0].offset, `Invalid JSON (${printParseErrorCode(errors[0].error)}). Fix the syntax.`);
  if (!tree) return {};
  const config: Config = getNodeValue(tree);
  const [problem] = schemaProblems(validate, config);
  if (!problem) return config;
  const location = problem.path.map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  throw invalid(findNodeAtLocation(tree, location)?.offset ?? 0, problem.message);
}

export function loadConfig(view: RepoView): Config {
  return parseConfig(view.read(CONFIG_FILE) ?? "");
}
