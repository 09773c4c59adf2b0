#!/usr/bin/env node
import { parseArgs } from "node:util";
import { HarnessError } from "../repo/errors.ts";
import { VERSION } from "../repo/installation.ts";
import { mask } from "../util/mask.ts";
import { didYouMean } from "../util/schema.ts";
import { cacheChunks } from "./chunks.ts";
import type { Command, FlagOption } from "./command.ts";
import { commands } from "./commands.ts";
import { print } from "./output.ts";
import { tuneV8ForProse } from "./v8-flags.ts";

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, help]) => `  ${name.padEnd(width)}  ${help}`).join("\n");
}

function overview(): string {
  const shown = Object.entries(commands).filter(([, { hidden }]) => !hidden);
  const rows = columns(shown.map(([name, { summary }]) => [name, summary]));
  return `Usage: harness-spec COMMAND [options]\n\n${rows}\n\nRun \`harness-spec COMMAND --help\` for a command's options.`;
}

function usage(name: string, command: Command<never>, flags: Record<string, FlagOption>): string {
  const rows = columns(Object.entries(flags).map(([key, flag]) => [`--${key} ${flag.value ?? ""}`, flag.help]));
  const line = ["Usage: harness-spec", name, command.arguments, "[options]"].filter(Boolean).join(" ");
  return `${line}\n\n${commands[name]?.summary}\n\n${rows}`;
}

/** Puts `--` before an unquoted command, so that in `explain git push --force` the option is git's. */
function separated(args: string[], options: Record<string, FlagOption>): string[] {
  // A `--` among the command's words must not end the search for our own options.
  const words = args.map((arg) => (arg === "--" ? "-" : arg));
  const { tokens } = parseArgs({ args: words, options, strict: false, tokens: true });
  const first = tokens.find(({ kind }) => kind !== "option");
  if (!first || /^--$|\s/.test(args[first.index] ?? "")) return args;
  const own = tokens.flatMap((token) => {
    if (token.kind !== "option") return [];
    const isOwn = token.index < first.index || (token.name !== "help" && Object.hasOwn(options, token.name));
    return isOwn ? [token.index, ...(token.inlineValue === false ? [token.index + 1] : [])] : [];
  });
  return [...args.filter((_, at) => own.includes(at)), "--", ...args.filter((_, at) => !own.includes(at))];
}

function parse(name: string, args: string[], options: Record<string, FlagOption>, allowPositionals: boolean) {
  try {
    return parseArgs({ args, options, allowPositionals });
  } catch (error) {
    throw new HarnessError(`${(error as Error).message.split(/\.\s/)[0]}. See \`harness-spec ${name} --help\`.`);
  }
}

async function main([name, ...args]: string[]): Promise<number> {
  if (!name || ["help", "--help", "-h", "--version", "-v"].includes(name)) {
    if (name === "help" && args[0]) return main([args[0], "--help"]);
    print(name === "--version" || name === "-v" ? VERSION : overview());
    return 0;
  }
  const listed = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!listed) throw new HarnessError(`Unknown command "${name}". ${didYouMean(name, Object.keys(commands))}`);
  if (listed.readsProse) tuneV8ForProse();
  // The hook's events need code as different as other commands do.
  if (listed.runsOften) cacheChunks(name === "hook" && args[0] === "after-edit" ? args[0] : name);
  const { command } = await listed.load();
  const formats = ["text", "json", ...(command.formats ?? [])];
  const options: Record<string, FlagOption> = {
    ...command.flags,
    format: { type: "string", value: "FORMAT", help: formats.join(", ") },
    help: { type: "boolean", short: "h", help: "Show this help" },
  };
  const words = command.takesCommand ? separated(args, options) : args;
  const { values, positionals } = parse(name, words, options, Boolean(command.arguments));
  const { format = "text", help, ...flags } = values;
  if (help) {
    print(usage(name, command, options));
    return 0;
  }
  if (!formats.includes(format as string)) {
    throw new HarnessError(`Unknown format "${format}". ${didYouMean(format as string, formats)}`);
  }
  const code = await command.run({ flags: flags as never, positionals, format: format as string });
  // Left to itself, Node waits for compilations that nothing will use, and then takes its heap apart.
  if (listed.runsOften && !process.stdout.writableLength && !process.stderr.writableLength) process.exit(code);
  return code;
}

// Node ignores the signal of a file-size limit, so that the write fails with a message. The lock's library would die of it.
process.on("SIGXFSZ", () => {});

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());

main(process.argv.slice(2)).then(
  (code) => {
    process.exitCode = code;
  },
  (error: Error) => {
    const hint = error instanceof HarnessError ? "" : " (set HARNESS_SPEC_DEBUG=1 for the stack trace)";
    process.stderr.write(
      mask(`harness-spec: ${process.env.HARNESS_SPEC_DEBUG ? error.stack : error.message + hint}\n`),
    );
    process.exitCode = 2;
  },
);
