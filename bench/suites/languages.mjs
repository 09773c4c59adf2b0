import path from "node:path";
import { config, range } from "../inputs.mjs";
import { newProject } from "../project.mjs";
import { race, row, times } from "../race.mjs";
import { hook } from "./enforcement.mjs";

const braces =
  (head, end = ";") =>
  (at, call) =>
    `${head(at)} {\n  if (value > ${at}) {\n    ${call}${end}\n  }\n  store.save(value, "item ${at}")${end}\n}\n`;
const inClass = (code) => `class Orders {\n${code}}\n`;

/** For each language: its extension, one function that makes a call, and what stands around the functions. */
export const SAMPLES = {
  typescript: ["ts", braces((at) => `export function step${at}(value: number)`)],
  python: [
    "py",
    (at, call) =>
      `def step${at}(value):\n    if value > ${at}:\n        ${call}\n    store.save(value, "item ${at}")\n\n\n`,
  ],
  go: ["go", braces((at) => `func step${at}(value int)`, ""), (code) => `package orders\n${code}`],
  java: ["java", braces((at) => `void step${at}(int value)`), inClass],
  kotlin: ["kt", braces((at) => `fun step${at}(value: Int)`, "")],
  csharp: ["cs", braces((at) => `void Step${at}(int value)`), inClass],
  ruby: [
    "rb",
    (at, call) =>
      `def step${at}(value)\n  if value > ${at}\n    ${call}\n  end\n  store.save(value, "item ${at}")\nend\n`,
  ],
  php: [
    "php",
    (at, call) =>
      braces(() => `function step${at}(value)`)(at, call)
        .replaceAll("value", "$value")
        .replace("store.", "$store->"),
    (code) => `<?php\n${code}`,
  ],
  c: ["c", braces((at) => `void step${at}(int value)`)],
  cpp: ["cpp", braces((at) => `void Orders::step${at}(int value)`)],
  swift: ["swift", braces((at) => `func step${at}(value: Int)`, "")],
  bash: [
    "sh",
    (at, call) =>
      `step${at}() {\n  if [ "$1" -gt ${at} ]; then\n    ${call}\n  fi\n  store save "$1" "item ${at}"\n}\n`,
  ],
};

/** Ten changed files of 240 lines, each with a new violation, under a rule of each form. */
export function projectIn(language, build = (project) => project.build()) {
  const [extension, step, around = (code) => code] = SAMPLES[language];
  const call = (name, argument) => (language === "bash" ? `${name} ${argument}` : `${name}(${argument})`);
  const spec = (keys) => `---\n${JSON.stringify({ language, ...keys })}\n---\n\n# Forbidden\n\nUse the logger.\n`;
  const sources = (first) =>
    Object.fromEntries(
      range(10, (file) => [
        `src/orders${file}.${extension}`,
        around(range(40, (at) => step(at + file * 40, call(at ? "record" : first, at + file))).join("")),
      ]),
    );
  const project = newProject({
    "AGENTS.md": "# Project\n",
    ...config({ runners: ["claude"], packs: [] }),
    "specs/by-name.md": spec({ rule: "code", names: "shout" }),
    "specs/by-pattern.md": spec({ rule: "code", pattern: call("record", "100000") }),
    "specs/by-import.md": spec({ rule: "import", deny: "store" }),
    ...sources("record"),
  });
  build(project);
  project.write(sources("shout"));
  project.git("add", "-A");
  return { ...project, edited: path.join(project.root, `src/orders0.${extension}`) };
}

export function languages({ rounds }) {
  const expect = /by-name/;
  const processes = Object.keys(SAMPLES).flatMap((language) => {
    const project = projectIn(language);
    return [
      [`\`check --staged\`, ${language}`, project.cli(["check", "--staged"], { expect })],
      [`the library's \`check\`, ${language}`, project.library("check({ staged: true })", { expect })],
      [
        `the after-edit hook, ${language}`,
        hook(project, "after", "PostToolUse", "Edit", { file_path: project.edited }, { expect }),
      ],
    ];
  });
  const results = race(Object.fromEntries(processes), rounds);
  return processes.map(([work]) => ({
    ...row(work, results[work]),
    "Of TypeScript's": times(results[work].ms / results[work.replace(/\w+$/, "typescript")].ms),
  }));
}
