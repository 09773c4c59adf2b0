import type { Language } from "../syntax/parse.ts";
import { type Call, callOf, macroArguments, type Node, pathOf } from "./node.ts";
import { parametersOf, resolve, type Scope } from "./scope.ts";
import { type Row, rowsOf } from "./tables.ts";
import { termOf } from "./terms.ts";

/** Something that keeps a test from running, or from failing. */
export interface Mark {
  effect: "skipped" | "focused" | "expected to fail";
  /** When it applies; empty for always. */
  condition: string;
  node: Node;
}

/** A test, or a group of them, as its framework declares it. */
export interface Definition {
  isGroup: boolean;
  title: string;
  body?: Node;
  marks: Mark[];
  rows: Row[];
  /** The parameters that take a row's values. */
  columns: string[];
}

type Finder = (node: Node, scope?: Scope) => Definition | undefined;

const EFFECTS: [RegExp, Mark["effect"]][] = [
  [
    /^(skip(_\w+|If|if|Unless|Test|f|Now)?|Skip(f|Now|Test)?|importorskip|runIf|todo|fixme|ignore|cfg|x(it|test|describe|context))$/,
    "skipped",
  ],
  [/^(only|fit|fdescribe)$/, "focused"],
  [/^(fails|failing|xfail|expectedFailure|should_panic)$/, "expected to fail"],
];
const RUNNER_OBJECT = /^(t|tb|b|tt|ctx|context|this|self|test|it|pytest|unittest|testthat)$/;
const SCRIPT_TEST = /^(x?test|[xf]?it|specify)$/;
const SCRIPT_GROUP = /^([xf]?describe|suite|x?context)$/;
const NOT_A_TEST = /^(before|after|step$|extend$|use$|configure$|setTimeout$|info$)/;

function markOf(name: string, node: Node, condition?: Node, scope?: Scope): Mark[] {
  const effect = EFFECTS.find(([names]) => names.test(name))?.[1];
  const when = condition ? termOf(condition, scope).join(" ") : "";
  if (!effect || (when === "#false" && !/runIf|Unless|not/.test(name))) return [];
  // A string is the reason for a mark, which may be reworded.
  const qualifier = /_|importorskip|Unless|runIf/.test(name) && name !== "should_panic" ? name : "";
  return [{ effect, node, condition: qualifier + (/^("|#true$)/.test(when) ? "" : when) }];
}

/** A call inside a test, a fixture or a file that skips what follows. */
export function marksOfCall({ path, name, args, node }: Call, language: Language, scope?: Scope): Mark[] {
  const isRunners =
    path.length === 1
      ? language === "r" || /^(skip|SkipTest)$/.test(name)
      : path.length === 2 && RUNNER_OBJECT.test(path[0] ?? "");
  if (
    !isRunners ||
    !/skip|^(todo|fixme|xfail)$/i.test(name) ||
    language === "rust" ||
    (language === "python" && path[0] === "self" && name !== "skipTest")
  )
    return [];
  return markOf(name, node, /^skip_if(_not)?$/.test(name) ? args[0] : undefined, scope);
}

/** `pytest.mark.skip`, called or not, alone or in a list. */
export function pythonMarks(written: Node | undefined, scope?: Scope): Mark[] {
  if (!written) return [];
  const node = resolve(written, scope);
  if (/^(list|tuple)$/.test(node.kind)) return node.parts.flatMap((part) => pythonMarks(part, scope));
  const call = callOf(node);
  return markOf(pathOf(node).at(-1) ?? "", written, call?.named.condition ?? call?.args[0], scope);
}

const scriptDefinition: Finder = (node, scope) => {
  const call = callOf(node);
  const path = call?.path.filter((name) => name !== "Deno") ?? [];
  const [first = ""] = path;
  if (!call || !(SCRIPT_TEST.test(first) || SCRIPT_GROUP.test(first)) || path.some((name) => NOT_A_TEST.test(name)))
    return undefined;
  const args = call.args.map((arg) => resolve(arg, scope));
  const fn = args.find(
    (arg) =>
      arg.isFunction ||
      arg.parts.some((part) => part.kind === "arguments" && part.parts.some((inner) => inner.isFunction)),
  );
  const title = call.args[0] ? termOf(call.args[0]).join("").replace(/^"/, "") : "";
  if (!fn && (!title || /^(skip|fixme)$/.test(call.name) || first === "context")) return undefined;
  const argumentOf = (pattern: RegExp): Node | undefined => {
    let link = call.earlier;
    while (link && !pattern.test(link.name)) link = link.earlier;
    return link?.args[0];
  };
  const options = args.find(({ kind }) => kind === "object")?.parts ?? [];
  const marks = [
    ...path.flatMap((name) => markOf(name, node, name.endsWith("If") ? argumentOf(/If$/) : undefined, scope)),
    ...options.flatMap((option) => markOf(option.parts[0]?.text ?? option.text, option, option.parts[1], scope)),
  ];
  const table = argumentOf(/^(each|for)$/);
  const columns = table && fn ? parametersOf(fn) : [];
  const isGroup = path.some((name) => SCRIPT_GROUP.test(name));
  return { isGroup, title, body: fn?.field("body") ?? fn, marks, rows: rowsOf(table, scope), columns };
};

const pythonDefinition: Finder = (node, scope) => {
  const isGroup = node.kind === "class_definition";
  const title = ((isGroup || node.isFunction) && node.field("name")?.text) || "";
  if (isGroup ? !/^Test|Mixin$/.test(title) && !node.field("superclasses")?.parts.length : !title.startsWith("test"))
    return undefined;
  const decorators = node.decorators.flatMap(({ parts }) => parts);
  if (decorators.some((decorator) => pathOf(decorator).includes("fixture"))) return undefined;
  const tables = decorators.map(callOf).filter((call) => call?.name === "parametrize") as Call[];
  const rows = tables.flatMap(({ args, named }) => rowsOf(args[1] ?? named.argvalues, scope));
  const marks = [...decorators, ...rows.map((row) => callOf(row.node)?.named.marks)].flatMap((mark) =>
    pythonMarks(mark, scope),
  );
  const columns = tables.flatMap(({ args, named }) => (args[0] ?? named.argnames)?.text.match(/\w+/g) ?? []);
  return { isGroup, title, body: node.field("body"), marks, rows, columns };
};

const rDefinition: Finder = (node) => {
  const call = callOf(node);
  if (!call || !/^(test_that|it|describe)$/.test(call.name)) return undefined;
  const [title, body] = [call.named.desc, ...call.args, call.named.code].filter((arg) => arg !== undefined);
  return {
    isGroup: call.name === "describe",
    title: title?.text.slice(1, -1) ?? "",
    body,
    marks: [],
    rows: [],
    columns: [],
  };
};

const goDefinition: Finder = (node) => {
  const title = (node.isFunction && node.field("name")?.text) || "";
  if (!/^(Test|Fuzz|Example)(?![a-z])/.test(title) || title === "TestMain") return undefined;
  return { isGroup: false, title, body: node.field("body"), marks: [], rows: [], columns: [] };
};

const rustDefinition: Finder = (node, scope) => {
  if (node.kind !== "mod_item" && node.kind !== "function_item") return undefined;
  const attributes = node.decorators.flatMap(({ parts }) => parts);
  const nameOf = (attribute: Node) => attribute.parts[0]?.text.split("::").at(-1) ?? "";
  const isGroup = node.kind === "mod_item";
  if (!isGroup && !attributes.some((attribute) => /^(test|rstest|test_case)$/.test(nameOf(attribute))))
    return undefined;
  const marks = attributes.flatMap((attribute) => {
    const name = nameOf(attribute);
    if (name === "cfg_attr")
      return /\bignore\b/.test(attribute.text) ? markOf("ignore", attribute, attribute.parts[1]) : [];
    return attribute.text === "cfg(test)"
      ? []
      : markOf(name, attribute, name === "cfg" ? attribute.parts[1] : undefined);
  });
  const rows = attributes.flatMap((attribute) => {
    const list = /^(test_)?case\b/.test(attribute.text) && attribute.parts[1];
    return list ? { node: attribute, values: macroArguments(list).flatMap((value) => termOf(value, scope)) } : [];
  });
  const columns = rows.length ? parametersOf(node) : [];
  return { isGroup, title: node.field("name")?.text ?? "", body: node.field("body"), marks, rows, columns };
};

export const DEFINITION_IN: Record<Language, Finder> = {
  javascript: scriptDefinition,
  typescript: scriptDefinition,
  tsx: scriptDefinition,
  python: pythonDefinition,
  r: rDefinition,
  go: goDefinition,
  rust: rustDefinition,
};
