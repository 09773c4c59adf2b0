import fs from "node:fs";
import { sep } from "node:path";
import { evaluate } from "../guard/bytecode.ts";
import { packageFile } from "../repo/installation.ts";

/** Only a chunk's name holds a hash of its content, and the entry points' do not. */
const CHUNK = /^\.\/([^/]+-[\w-]{8}\.cjs)$/;

/**
 * Loads the rest of the bundle from the bytecode that this command needed before. That lies inside the package, so only
 * someone who could change the code itself can change it; a package that cannot be written to just starts slower.
 */
export function cacheChunks(command: string): void {
  const folder = import.meta.dirname;
  const caches = packageFile(`dist/.bytecode/${process.version}/${command}`);
  const requirePlainly = module.require.bind(module);
  const loaded = new Map<string, { exports: unknown }>();
  // Node's own search for each of some thirty chunks would take a tenth of a short run.
  module.require = (request: string) => {
    const name = CHUNK.exec(request)?.[1];
    if (!name) return requirePlainly(request);
    const filename = folder + sep + name;
    const known = loaded.get(name) ?? require.cache[filename];
    if (known) return known.exports;
    const chunk = { exports: {} };
    loaded.set(name, chunk);
    const source = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(filename, "utf8")}\n})`;
    const run = evaluate<(...scope: unknown[]) => void>({ source, filename, id: name }, `${caches}/${name}`);
    // Chunks share one folder, so this file's `require` serves them all.
    run(chunk.exports, require, chunk, filename, folder);
    return chunk.exports;
  };
}
