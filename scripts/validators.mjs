// `import validate from "./x.schema.json?validator"` is compiled by ajv here, so that no command pays for it.
import { readFileSync } from "node:fs";
import path from "node:path";
import Ajv from "ajv";
import standalone from "ajv/dist/standalone/index.js";

const SUFFIX = "?validator";
const PREFIX = "\0validator:";

export function validators() {
  return {
    name: "validators",
    enforce: "pre",
    resolveId(source, importer) {
      if (!source.endsWith(SUFFIX)) return null;
      return `${PREFIX}${path.resolve(path.dirname(importer), source.slice(0, -SUFFIX.length))}.js`;
    },
    load(id) {
      if (!id.startsWith(PREFIX)) return null;
      const schema = JSON.parse(readFileSync(id.slice(PREFIX.length, -".js".length), "utf8"));
      const ajv = new Ajv({ allErrors: true, verbose: true, allowUnionTypes: true, code: { source: true, esm: true } });
      const code = standalone(ajv, ajv.compile(schema));
      return `${code}\nvalidate.schema = ${JSON.stringify(schema)};`;
    },
  };
}
