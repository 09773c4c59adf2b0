import { config, documented, lessons, sources, specs } from "../inputs.mjs";
import { newProject } from "../project.mjs";
import { race, row, times } from "../race.mjs";
import { hook } from "./enforcement.mjs";

const VERIFY = '---\nrule: verify\nrun: ["true"]\n---\n\n# Checks pass\n\nMend them.\n';

const LIBRARY_CALLS = [
  ..."lint loadModel check prove graduate build verify rules resume audit".split(" ").map((name) => `${name}()`),
  'explain("ls")',
];

function processesAt(scale) {
  const content = {
    ...documented({ docs: 20 * scale, bytesEach: 5000, files: 1000 * scale }),
    ...lessons(1000 * scale),
    ...sources(10 * scale, 0),
  };
  const bare = newProject(content);
  const project = newProject({
    ...content,
    ...config({ runners: ["claude", "codex"], packs: ["safety", "python", "r"] }),
    ...specs(20 * scale),
    "specs/checks-pass.md": VERIFY,
    "PLAN.md": "# Plan\n\n- [ ] Ship it\n",
  }).build();
  const warm = (...args) => [`\`${args.join(" ")}\``, project.cli(args)];
  const cold = (command) => [`\`${command}\`, empty cache`, project.cli([command], { prepare: project.emptyCache })];
  const lesson = ["new", "lesson", "--title", "The seed ran twice", "--prevention", "Check the marker."];
  return Object.fromEntries([
    cold("graduate"),
    cold("lint"),
    ...[
      "lint",
      "graduate",
      "graduate --all",
      "graduate --brief",
      "build --check",
      "check --all",
      "prove",
      "verify",
      "explain ls",
      "rules",
      "resume",
      "audit",
    ].map((line) => warm(...line.split(" "))),
    [
      "`lint`, one doc changed",
      project.cli(["lint"], { prepare: () => project.append("docs/topic-1/page-1.md", "More.\n") }),
    ],
    ["`init --yes`", bare.cli(["init", "--yes"], { prepare: bare.restore })],
    ["`new lesson`", bare.cli(lesson, { prepare: bare.restore })],
    ["the start hook", hook(project, "start", "SessionStart", undefined, undefined, { expect: /Branch/ })],
    ["the stop hook", hook(project, "stop", "Stop")],
    ...LIBRARY_CALLS.map((call) => [`the library's \`${call}\``, project.library(call)]),
    ["the library's `init()`", bare.library("init()")],
  ]);
}

/** Every command at 1,000 entries, 20 docs, 20 specs and 1,000 files, then at ten times each. */
export function scaling({ rounds }) {
  const [{ empty: _, ...small }, large] = [1, 10].map((scale) => race(processesAt(scale), Math.min(rounds, 3)));
  return Object.entries(small).map(([name, result]) => ({
    ...row(name, result),
    "At 10×: ms": Math.round(large[name].ms),
    "At 10×: MB": Math.round(large[name].mb),
    Time: times(large[name].ms / result.ms),
    Memory: times(large[name].mb / result.mb),
  }));
}
