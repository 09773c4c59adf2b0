import { posix } from "node:path";
import type { Aliases, Import } from "../imports/import.ts";
import { aliasedPaths, aliasedWords } from "../imports/tsconfig.ts";
import { anyKind, kindOf, rangeOf, type SgNode, type Source, unquoted } from "../source.ts";
import { type LanguageModule, type ReferenceSyntax, SLASH_COMMENTS } from "./language.ts";

const LOADER = { has: { field: "function", regex: String.raw`^(import|require|module\.require|require\.resolve)$` } };
const SPECIFIER = {
  ...anyKind("string", "template_string"),
  not: { has: { kind: "template_substitution" } },
  inside: {
    any: [
      { kind: "arguments", inside: { kind: "call_expression", ...LOADER } },
      { ...anyKind("import_statement", "export_statement"), has: { field: "source", kind: "string" } },
      // TypeScript's `import x = require("x")`, a kind that the JavaScript grammar does not have.
      { inside: { kind: "import_statement" } },
    ],
  },
};

const packageName = (specifier: string): string => specifier.replace(/^node:|^npm:|\?.*/g, "");
const specifiers = (root: SgNode): SgNode[] => root.findAll({ rule: SPECIFIER });

function isTypeOnly(statement: SgNode): boolean {
  if (statement.children().some((child) => kindOf(child) === "type")) return true;
  const bound = /^import\s*\{([^}]+)\}/.exec(statement.text())?.[1]?.split(",");
  return bound?.every((name) => /^\s*(type\s|$)/.test(name)) ?? false;
}

function imports(source: Source, root: () => SgNode): Import[] {
  return specifiers(root()).map((node) => {
    const written = unquoted(node);
    const name = packageName(written);
    const relative = /^\.\.?(\/|$)/.test(name);
    const targets = () => (relative ? [posix.join(posix.dirname(source.path), name)] : aliasedPaths(source, name));
    return {
      ...rangeOf(node),
      written,
      names: relative ? [] : [name, `${/^node:/.exec(written)?.[0] ?? ""}${name}`],
      paths: () => targets().flatMap((path) => [path, posix.join(path, "index")]),
      typeOnly: isTypeOnly(node.parent() as SgNode),
    };
  });
}

function unwritten(source: Source): string | undefined {
  const aliased = aliasedWords(source);
  return aliased && `${aliased} ${source.path} index`;
}

/** Each name that a clause or pattern binds, with the member that it takes; none for the whole value. */
function bindings(node: SgNode): [local: string, member?: string][] {
  const parts = node.namedChildren();
  const [first, last] = [
    node.child(0)?.text() === "default" ? "default" : (parts[0]?.text() ?? ""),
    parts.at(-1)?.text() ?? "",
  ];
  const kind = kindOf(node);
  if (kind === "identifier") return [[node.text()]];
  if (kind === "shorthand_property_identifier_pattern") return [[node.text(), node.text()]];
  if (kind === "import_specifier" || kind === "pair_pattern") return [[last, first === "default" ? undefined : first]];
  return parts.flatMap(bindings);
}

function aliases(root: SgNode): Aliases {
  const found: Aliases = new Map();
  const bind = (target: SgNode | null | undefined, value: string): void => {
    for (const [local, member] of target ? bindings(target) : [])
      found.set(local, member ? `${value}.${member}` : value);
  };
  for (const node of specifiers(root)) {
    const [parent, call, holder, outer] = node.ancestors();
    const declarator = kindOf(holder) === "await_expression" ? outer : holder;
    if (kindOf(parent) === "import_statement" || kindOf(call) === "import_statement")
      bind(parent, packageName(unquoted(node)));
    else if (kindOf(declarator) === "variable_declarator") bind(declarator?.field("name"), packageName(unquoted(node)));
  }
  const destructuring = [
    { has: { field: "name", kind: "object_pattern" } },
    { has: { field: "value", regex: String.raw`^[\w$.]+$` } },
  ];
  for (const node of root.findAll({ rule: { kind: "variable_declarator", all: destructuring } })) {
    const value = node.field("value")?.text() ?? "";
    bind(node.field("name"), found.get(value) ?? value);
  }
  return found;
}

const names: ReferenceSyntax = {
  by: "references",
  words: [
    "identifier",
    "property_identifier",
    "shorthand_property_identifier",
    "shorthand_property_identifier_pattern",
    "string_fragment",
  ],
  members: ["member_expression", "subscript_expression"],
  calls: ["call_expression", "new_expression"],
  imports: ["import_statement"],
  globals: ["window", "globalThis", "global"],
};

const JSX_ATTRIBUTE = { shape: /^[\w-]+=["{]/, around: "<a % />" };
/** `alt=$A` stands for `alt="…"` and `alt={…}`. */
const anyAttributeValue = (pattern: string): string[] =>
  /^[\w-]+=\$[A-Z_]+$/.test(pattern) ? ["={$1}", '="$1"'].map((form) => pattern.replace(/=(.*)/, form)) : [];
const PARTS = [
  { shape: /^\w+: /, around: "({ % })" },
  { shape: /^@.*$/, around: "% class A {}" },
  { shape: /^catch\b/, around: "try {} %" },
];

export const javascript: LanguageModule = {
  name: "javascript",
  extensions: ["js", "jsx", "mjs", "cjs"],
  unread: ["astro", "ejs", "coffee"],
  covers: ["typescript", "tsx"],
  parser: { builtIn: "JavaScript" },
  comments: SLASH_COMMENTS,
  kinds: {
    function: [
      "function_declaration",
      "function_expression",
      "arrow_function",
      "method_definition",
      "generator_function",
      "generator_function_declaration",
    ],
    class: ["class_declaration", "class"],
    loop: ["for_statement", "for_in_statement", "while_statement", "do_statement"],
    catch: ["catch_clause"],
    comment: ["comment"],
    string: ["string", "template_string"],
    interpolation: ["template_substitution"],
    annotation: ["decorator"],
  },
  names,
  patterns: { sample: "console.log($$$)", parts: [JSX_ATTRIBUTE, ...PARTS], spellings: anyAttributeValue },
  imports: { imports, unwritten, aliases, rules: (naming) => [{ all: [SPECIFIER, naming(".(node:)?", ".")] }] },
};

export const tsx: LanguageModule = {
  ...javascript,
  name: "tsx",
  extensions: ["tsx"],
  unread: [],
  covers: [],
  parser: { builtIn: "Tsx" },
  kinds: { ...javascript.kinds, class: [...javascript.kinds.class, "abstract_class_declaration"] },
  names: {
    ...names,
    words: [...names.words, "type_identifier"],
    members: [...names.members, "nested_type_identifier"],
  },
};

export const typescript: LanguageModule = {
  ...tsx,
  name: "typescript",
  extensions: ["ts", "mts", "cts"],
  unread: ["astro"],
  covers: ["tsx"],
  parser: { builtIn: "TypeScript" },
  patterns: { sample: javascript.patterns.sample, parts: PARTS },
};
