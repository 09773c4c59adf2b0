import fs from "node:fs";
import path from "node:path";
import { evaluate } from "../guard/bytecode.ts";
import { packageFile } from "../repo/installation.ts";

/**
 * Loads the rest of the bundle from the bytecode that this command needed before. That lies inside the package, so only
 * someone who could change the code itself can change it; a package that cannot be written to just starts slower.
 */
export function cacheChunks(command: string): void {
  const loadPlainly = require.extensions[".cjs"] ?? require.extensions[".js"];
  require.extensions[".cjs"] = (chunk, filename) => {
    const { dir, base } = path.parse(filename);
    // Only a chunk's name holds a hash of its content, and the entry points' do not.
    if (dir !== import.meta.dirname || !base.includes("-")) return loadPlainly(chunk, filename);
    const source = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(filename, "utf8")}\n})`;
    const cache = packageFile(`dist/.bytecode/${process.version}/${command}/${base}`);
    const run = evaluate<(...scope: unknown[]) => void>({ source, filename, id: base }, cache);
    // Chunks share one folder, so this file's `require` serves them all.
    run(chunk.exports, require, chunk, filename, dir);
  };
}
