import { escapeRegex } from "../source.ts";

const SOURCE_EXTENSION = String.raw`\.([cm]?[jt]sx?|py|rs|go|[rR]|rb)`;

/** An item without a slash is a package, except where packages and folders share their names. */
export function reachesPaths(item: string, separator?: string): boolean {
  return item.includes("/") || item === "**" || (separator !== undefined && item !== "*");
}

function globRegex(glob: string): string {
  return glob.replace(/\*\*\/|\*\*|\*|\{([^{}]*)\}|[^*{]+|\{/g, (part, choices?: string) => {
    if (choices !== undefined) return `(${choices.split(",").map(globRegex).join("|")})`;
    return { "**/": "(.*/)?", "**": ".*", "*": "[^/]*" }[part] ?? escapeRegex(part);
  });
}

/** Matches the module that an item of `deny` names and all below it, in a name or path that has `/` between its parts. */
export function moduleRegex(item: string, separator?: string): string {
  const isPath = item.includes("/");
  // Cargo.toml spells a crate with hyphens, and code with underscores.
  const name = separator === "::" && !isPath ? item.replaceAll("-", "_") : item;
  const glob = (separator && !isPath ? name.replaceAll(separator, "/") : name)
    .replace(/^\.?\/|\/(\*\*)?$/g, "")
    .replace(/\*\*(\/\*\*)+|\*{3,}/g, "**")
    .replace(/^node:(?=\w)/, "");
  // An import may leave out a file's extension and `index`, or write `.js` for `.ts`.
  const stem = isPath ? glob.replace(new RegExp(`${SOURCE_EXTENSION}$`), "") : glob;
  const file = /^(.+)\/(index|__init__|mod)$/.exec(stem);
  if (file && stem !== glob) return `^${globRegex(file[1] as string)}(/|/${file[2]}(${SOURCE_EXTENSION})?)?$`;
  return `^${globRegex(stem)}(${isPath ? `${SOURCE_EXTENSION}$|` : ""}/|$)`;
}
