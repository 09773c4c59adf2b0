import { type ParseError, parse } from "jsonc-parser";
import { fieldsOf } from "./protocol.ts";
import type { ProjectFiles } from "./runner.ts";

export function projectFiles(read: ProjectFiles["read"]): ProjectFiles {
  return {
    read,
    json(path) {
      const errors: ParseError[] = [];
      const data = parse(read(path) ?? "", errors, { allowTrailingComma: true });
      return errors.length ? undefined : fieldsOf(data);
    },
  };
}
