// Builds dist/: the library, the bundled CLI, the guard, the parsed packs, the licences and the types.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { build } from "rolldown";
import { packedGrammars, packGrammars } from "./grammars.mjs";
import { licencesOf } from "./licences.mjs";
import { validators } from "./validators.mjs";

const require = createRequire(import.meta.url);
process.chdir(path.join(import.meta.dirname, ".."));
const manifest = JSON.parse(fs.readFileSync("package.json", "utf8"));

const filesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
    .map((entry) => path.join(entry.parentPath, entry.name).replaceAll("\\", "/"))
    .sort();

/** Cached facts and findings are only as good as the code that made them. */
function modelHash() {
  const hash = createHash("sha1");
  for (const file of [...filesUnder("src"), ...filesUnder("packs"), "package-lock.json"])
    hash.update(fs.readFileSync(file));
  return hash.digest("hex");
}

await import("./config-type.mjs");
const constants = { BUILD_VERSION: `"${manifest.version}"`, BUILD_MODEL_HASH: `"${modelHash()}"` };

const MAIN_FIELDS = ["module", "main"];

const shared = (workerFile) => ({
  platform: "node",
  plugins: [validators()],
  // Those comments name each module's path, which differs between machines.
  experimental: { attachDebugInfo: "none" },
  resolve: { mainFields: MAIN_FIELDS },
  transform: { target: "node20", define: { ...constants, BUILD_WORKER_FILE: `"${workerFile}"` } },
});

/** One ES module for each source file, importing the packages that the user has installed. */
const buildLibrary = () =>
  build({
    ...shared("dist/model/parse-worker.js"),
    input: ["src/index.ts", "src/remark.ts", "src/model/parse-worker.ts"],
    external: (id) => !id.startsWith(".") && !id.startsWith("src/") && !path.isAbsolute(id),
    output: { dir: "dist", format: "esm", preserveModules: true, preserveModulesRoot: "src" },
  });

const NATIVE_PACKAGES = /^@ast-grep\/|^@davisvaughan\//;

// CommonJS, because Node 20 starts it faster than ES modules.
const bundle = (input, output) =>
  build({
    ...shared("dist/bundle/worker.cjs"),
    input,
    external: NATIVE_PACKAGES,
    // Its ES build loses what we do not use, and starts in a fraction of the time.
    resolve: { mainFields: MAIN_FIELDS, alias: { yaml: path.resolve("node_modules/yaml/browser/index.js") } },
    output: {
      format: "cjs",
      dynamicImportInCjs: false,
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name]-[hash].cjs",
      ...output,
    },
  });

async function bundleCli() {
  const { output } = await bundle(
    { cli: "src/cli/main.ts", worker: "src/model/parse-worker.ts" },
    { dir: "dist/bundle", minify: { mangle: false } },
  );
  fs.chmodSync(manifest.bin["harness-spec"], 0o755);
  const licences = await licencesOf(output, packedGrammars(manifest));
  fs.writeFileSync("dist/THIRD-PARTY-LICENSES.txt", `${licences.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
}

/** The guard is a launcher with the program inside it as text; src/guard/launch.ts says why. */
async function bundleGuard() {
  const file = "dist/guard.cjs";
  const { output } = await bundle("src/guard/main.ts", { file, minify: true, codeSplitting: false });
  // One character outside ASCII would make Node decode and hold the whole text at twice the size.
  const code = output[0].code.replace(
    /[\u0080-\uffff]/g,
    (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const source = `(function (require, __dirname) {${code}\n})`;
  const hash = createHash("sha1").update(source).digest("hex");
  const banner = `const BUILD_GUARD_HASH = "${hash}";\nconst BUILD_GUARD_SOURCE = ${JSON.stringify(source)};`;
  await bundle("src/guard/launch.ts", { file, banner });
  // Projects commit this file, far from the package and its licences.
  const licences = [`${manifest.name}\n\n${fs.readFileSync("LICENSE", "utf8").trim()}`, ...(await licencesOf(output))];
  const comment = licences.join("\n\n").replace(/^/gm, "// ").replace(/ +$/gm, "");
  fs.appendFileSync(file, `\n${comment}\n`);
}

async function parsePacks() {
  await bundle({ facts: "src/markdown/facts.ts" }, { dir: "dist/parser" });
  const { readFacts } = require("../dist/parser/facts.cjs");
  const specs = filesUnder("packs").map((file) => {
    const { spec, problems } = readFacts(file, "spec", fs.readFileSync(file, "utf8"));
    if (!spec || problems.length) throw new Error(`${file}: ${problems[0]?.message ?? "not a spec"}`);
    return spec;
  });
  fs.rmSync("dist/parser", { recursive: true });
  fs.writeFileSync("dist/packs.json", JSON.stringify(specs));
}

fs.rmSync("dist", { recursive: true, force: true });
await Promise.all([buildLibrary(), bundleCli(), bundleGuard(), parsePacks()]);
packGrammars(manifest);
fs.copyFileSync("src/model/config.schema.json", "dist/schema.json");
if (!process.argv.includes("--no-types")) await (await import("./types.mjs")).bundleTypes();
