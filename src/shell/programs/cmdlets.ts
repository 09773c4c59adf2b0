import { UNKNOWN } from "../effects.ts";

/** A cmdlet's arguments. `named` takes a parameter's full name in lower case. */
interface Parameters {
  paths: string[];
  positional: string[];
  named(name: string): string[];
  recurse: boolean;
  input: string[];
}

const PATHS = ["path", "literalpath", "filepath"];
const WITH_VALUE = [
  ...PATHS,
  ..."destination newname name value pattern uri outfile encoding itemtype filter include exclude".split(" "),
  ..."erroraction ea totalcount tail first head inputobject headers method body context depth".split(" "),
];

const first = ({ paths, positional }: Parameters): string[] => (paths.length ? paths : positional.slice(0, 1));
const all = ({ paths, positional, input }: Parameters): string[] =>
  paths.length + positional.length ? [...paths, ...positional] : input;
const transfer = (given: Parameters): string[] => [
  ...all(given),
  ...given.named("destination"),
  ...given.named("newname"),
];

/** Each cmdlet, with its aliases, as the POSIX command that does the same. */
const CMDLETS: Record<string, (given: Parameters) => string[]> = {
  "remove-item ri rm del erase rd rmdir": (given) => {
    const narrowed = given.named("filter").length + given.named("include").length > 0;
    return [
      "rm",
      ...(given.recurse ? ["-r"] : []),
      "--",
      ...all(given).map((path) => (narrowed ? `${path}/${UNKNOWN}` : path)),
    ];
  },
  "get-content gc cat type import-csv": (given) => ["cat", "--", ...all(given)],
  "set-content add-content ac out-file clear-content export-csv tee-object tee": (given) => [
    "tee",
    "--",
    ...first(given),
  ],
  "new-item ni mkdir md": (given) => ["touch", "--", [...first(given), ...given.named("name")].join("/")],
  "copy-item cpi cp copy": (given) => ["cp", ...(given.recurse ? ["-r"] : []), "--", ...transfer(given)],
  "move-item mi mv move rename-item ren rni": (given) => ["mv", "--", ...transfer(given)],
  "select-string sls": ({ paths, positional, named }) => [
    "grep",
    "--",
    ...named("pattern").slice(0, 1),
    ...positional,
    ...paths,
  ],
  "get-childitem gci ls dir": (given) => ["echo", `${first(given)[0] ?? "."}/${UNKNOWN}`],
  "invoke-webrequest iwr invoke-restmethod irm": ({ named }) => [
    "curl",
    ...named("outfile").flatMap((file) => ["-o", file]),
  ],
  "write-output write-host echo write": ({ positional }) => ["echo", ...positional],
  "join-path": (given) => ["echo", all(given).join("/")],
  "get-location gl pwd": () => ["pwd"],
  "set-location sl cd chdir": (given) => ["cd", ...first(given)],
  "push-location pushd": (given) => ["pushd", ...first(given)],
  "pop-location popd": () => ["popd"],
  "invoke-expression iex": ({ positional, input }) => [
    "eval",
    ...(positional.length ? positional : [input.join("\n")]),
  ],
};

function parametersOf(args: string[], stdin: string): Parameters {
  const values: [string, string][] = [];
  const positional: string[] = [];
  let recurse = false;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as string;
    const [, typed, attached] = /^-([a-z]+)(?::(.*))?$/is.exec(arg) ?? [];
    const short = typed?.toLowerCase();
    // A parameter may be cut short; `-f` is more often -Force than -Filter.
    const name = short && short.length > 1 ? WITH_VALUE.find((full) => full.startsWith(short)) : undefined;
    if (name) values.push([name, attached || (args[++at] ?? "")]);
    else if (short) recurse ||= "recurse".startsWith(short) || short === "rf";
    else if (/^\/[a-z]$/i.test(arg)) recurse ||= arg.toLowerCase() === "/s";
    else positional.push(arg);
  }
  const named = (name: string): string[] => values.flatMap(([key, value]) => (key === name ? [value] : []));
  return { paths: PATHS.flatMap(named), positional, named, recurse, input: stdin.trim().split("\n") };
}

/** The POSIX command for a cmdlet; nothing for any other program. `-WhatIf` does nothing at all. */
export function asPosix([name = "", ...args]: string[], stdin: string): string[] | undefined {
  const key = Object.keys(CMDLETS).find((names) => names.split(" ").includes(name.toLowerCase()));
  if (!key) return undefined;
  return args.some((arg) => /^-(whatif|\?)$/i.test(arg)) ? [] : CMDLETS[key]?.(parametersOf(args, stdin));
}
