import { type RuleDescription, rules } from "../../api/rules.ts";
import { HarnessError } from "../../repo/errors.ts";
import type { Command } from "../command.ts";
import { colors, print, printable, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";

function details({
  id,
  kind,
  level,
  title,
  advice,
  origin,
  from,
  folder,
  owner,
  expires,
  keys,
}: RuleDescription): string {
  const rows = {
    Rule: `${id} (${kind}, ${level})`,
    From: origin,
    Source: from.join(", "),
    Binds: folder && `${folder}/`,
    Owner: owner,
    Expires: expires,
  };
  const facts = Object.entries(rows).flatMap(([label, value]) => (value ? [`${label.padEnd(8)} ${value}`] : []));
  const written = Object.entries(keys as object).map(([key, value]) => `  ${key}: ${JSON.stringify(value)}`);
  const body = [advice, facts.join("\n"), written.join("\n")].filter(Boolean).map(printable);
  return [colors.bold(printable(title)), ...body].join("\n\n");
}

function table(found: RuleDescription[]): string {
  const width = Math.max(0, ...found.map(({ id }) => id.length));
  const line = ({ id, level, title, pack }: RuleDescription) =>
    printable(`${id.padEnd(width)}  ${level.padEnd(4)}  ${title}`) + (pack ? colors.dim(printable(` (${pack})`)) : "");
  return found.map(line).join("\n") || "There is no rule. Write one with `harness-spec new spec`.";
}

export const command: Command = {
  arguments: "[ID | PACK]",
  flags: {},
  async run({ positionals: [name, ...more], format }) {
    if (more.length) throw new HarnessError("Name one rule or pack, or none to list them all.");
    const list = await withProgress("Reading", () => rules({ name }));
    const notes = list.notes.map((note) => `Note: ${printable(note)}`);
    if (format === "json") printJson(list);
    else print([...(name && !list.pack ? list.rules.map(details) : [table(list.rules)]), ...notes].join("\n\n"));
    return 0;
  },
};
