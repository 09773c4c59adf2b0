import fs from "node:fs";
import { PROJECT, scratch } from "./scratch.ts";

export const ALL_RUNNERS = ["claude", "codex", "gemini", "copilot", "opencode", "cursor", "antigravity"];

export const spec = (frontmatter, title, advice) => `---\n${frontmatter}\n---\n\n# ${title}\n\n${advice}\n`;

/** A scratch project that is built and committed. `installed` makes this package one of its dependencies. */
export function guardedProject(files = {}, { config = {}, installed = false, ...options } = {}) {
  const settings = JSON.stringify({ runners: ALL_RUNNERS, ...config });
  const project = scratch({ "harness-spec.json": settings, ".gitignore": "node_modules\n", ...files }, options);
  if (installed) {
    fs.mkdirSync(project.path("node_modules"));
    fs.symlinkSync(PROJECT, project.path("node_modules/harness-spec"));
  }
  const { code, stdout, stderr } = project.run(["build"]);
  if (code !== 0) throw new Error(`build exited with ${code}: ${stdout}${stderr}`);
  if (options.git !== false) project.commit("Build");
  return project;
}
