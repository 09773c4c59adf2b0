import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { gitDirOf, stateDirIn } from "./git-dir.ts";

// Compiling is most of what a call to the guard costs, and Node 20 keeps no compiled code between runs. So the guard
// ships as text inside this launcher, which keeps V8's bytecode for it with the local state.

const FILE_NAME = "guard.cjs";
// V8 checks that bytecode fits its own version, but of the source it checks only the length.
const STAMP = Buffer.from(BUILD_GUARD_HASH);

function fromCache(cache: string): vm.Script | undefined {
  try {
    const bytes = fs.readFileSync(cache);
    if (!STAMP.equals(bytes.subarray(0, STAMP.length))) return undefined;
    const script = new vm.Script(BUILD_GUARD_SOURCE, { filename: FILE_NAME, cachedData: bytes.subarray(STAMP.length) });
    return script.cachedDataRejected ? undefined : script;
  } catch {
    return undefined;
  }
}

function intoCache(cache: string): vm.Script | undefined {
  const draft = `${cache}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(cache), { recursive: true });
    fs.writeFileSync(draft, STAMP);
    // Every function, whichever of them this one call needs.
    const v8 = process.getBuiltinModule("node:v8");
    v8.setFlagsFromString("--no-lazy");
    const script = new vm.Script(BUILD_GUARD_SOURCE, { filename: FILE_NAME });
    v8.setFlagsFromString("--lazy");
    fs.appendFileSync(draft, script.createCachedData());
    fs.renameSync(draft, cache);
    return script;
  } catch {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    return undefined;
  }
}

const stateDir = stateDirIn(gitDirOf(path.dirname(import.meta.dirname)));
const cache = stateDir && path.join(stateDir, "guard.bytecode");
const script =
  (cache && (fromCache(cache) ?? intoCache(cache))) || new vm.Script(BUILD_GUARD_SOURCE, { filename: FILE_NAME });
script.runInThisContext()(require, import.meta.dirname);
