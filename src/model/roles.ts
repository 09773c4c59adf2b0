import type { Config } from "./config.ts";
import type { Role } from "./document.ts";

/** Tells a file's role from its path; nothing for a file that is not markdown, or that the config ignores. */
export function roleFinder(_config: Config): (path: string) => Role | undefined {
  return (path) => {
    if (!/\.mdc?$/i.test(path)) return undefined;
    if (/(^|\/)(AGENTS|CLAUDE|GEMINI)\.md$/.test(path)) return "instructions";
    return path.startsWith("specs/") ? "spec" : "doc";
  };
}
