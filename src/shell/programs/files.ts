import { posix } from "node:path";
import type { Invocation } from "../invocation.ts";
import { tracePatch } from "../patch.ts";
import { expandGlob, isFolder } from "../paths.ts";
import type { Program, Programs } from "../program.ts";
import { recordMode } from "./system.ts";

const TARGET = "-t --target-directory=, -T --no-target-directory, -S --suffix=";

/** Records the files that copying or moving would create, and returns the sources. */
export function writeCopies(call: Invocation, operands: string[] = call.operands): string[] {
  const folder = call.value("--target-directory");
  const sources = folder ? operands : operands.slice(0, -1);
  const target = folder ?? operands.at(-1);
  if (!target || !sources.length) return [];
  const intoFolder = folder || sources.length > 1 || /(^|\/)\.{0,2}$/.test(target) || isFolder(call.resolve(target));
  if (!intoFolder || call.has("--no-target-directory")) call.write(target);
  else {
    // A source's glob finds files where it starts, not in the target.
    const names = sources.flatMap((source) => [source, ...expandGlob(call.resolve(source))]);
    call.touch(
      "write",
      names.map((name) => `${target}/${posix.basename(name)}`),
      { literal: true },
    );
  }
  return sources;
}

export function move(call: Invocation): void {
  call.touch("delete", writeCopies(call), { moved: true });
}

export function applyPatch(call: Invocation, files: string[]): void {
  const { trace, cwd } = call.context;
  for (const file of files.length ? files : ["-"]) tracePatch(call.textOf(file), trace, cwd);
}

const writer = (flags = ""): Program => ({ flags, list: true, act: (call) => call.write(call.operands) });

export const files: Programs = {
  rm: {
    flags: "-R -r --recursive, -f --force",
    list: true,
    act: (call) => call.delete(call.operands, call.has("--recursive")),
  },
  "rimraf del-cli": { flags: "--dry-run", act: (call) => call.delete(call.operands, true) },
  "rmdir unlink": { flags: "", act: (call) => call.delete(call.operands) },
  "trash trash-put": { flags: "", act: (call) => call.touch("delete", call.operands, { moved: true }) },
  touch: writer("-d --date=, -r --reference=, -t="),
  truncate: writer("-s --size=, -r --reference="),
  shred: writer("-n --iterations=, -s --size="),
  "sponge dos2unix unix2dos": writer(),
  mkfifo: writer("-m --mode="),
  "venv virtualenv": writer("-p --python=, --prompt="),
  fallocate: writer("-l --length=, -o --offset="),
  "mkdir mkdirp": {
    flags: "-m --mode=, -p --parents",
    act(call) {
      recordMode(call, call.value("--mode"));
      call.write(call.operands);
      return "";
    },
  },
  tee: {
    flags: "-a --append",
    act(call) {
      call.write(call.operands);
      for (const path of call.operands) call.context.trace.save(call.resolve(path), call.stdin, call.has("--append"));
      return call.stdin;
    },
  },
  cp: {
    flags: `${TARGET}, -a --archive -R -r --recursive, -f --force`,
    act: (call) => call.read(writeCopies(call), call.has("--recursive")),
  },
  mv: { flags: `${TARGET}, -f --force`, act: move },
  ln: {
    flags: `${TARGET}, -n --no-target-directory`,
    act(call) {
      writeCopies(call, call.operands.length === 1 ? [...call.operands, "."] : call.operands);
    },
  },
  install: {
    flags: `${TARGET}, -m --mode=, -o --owner=, -g --group=, -d --directory`,
    act(call) {
      recordMode(call, call.value("--mode"));
      if (call.has("--directory")) call.write(call.operands);
      else call.read(writeCopies(call));
    },
  },
  dd: {
    flags: "",
    list: true,
    act(call) {
      const named = (key: string) => call.operands.find((operand) => operand.startsWith(key))?.slice(key.length);
      call.read(named("if="));
      call.write(named("of="));
    },
  },
  "split csplit": {
    flags: "-l --lines=, -b --bytes=, -n --number=, -a --suffix-length=, -C=",
    act(call) {
      call.read(call.operands[0]);
      call.write(call.operands[1] ?? "xaa");
    },
  },
  patch: {
    flags: "-p --strip=, -i --input=<, -o --output=>, -d --directory=@, -C --check --dry-run",
    act(call) {
      if (call.has("--output")) return;
      if (call.operands.length) call.write(call.operands[0]);
      else applyPatch(call, call.values("--input"));
    },
  },
  "apply_patch applypatch": {
    flags: "",
    act: ({ args, stdin, context }) => tracePatch(args[0] ?? stdin, context.trace, context.cwd),
  },
};
