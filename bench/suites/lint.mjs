import fs from "node:fs";
import path from "node:path";
import { documented, lessons } from "../inputs.mjs";
import { copyProject, newProject } from "../project.mjs";
import { race, row } from "../race.mjs";

const LINT = ["lint", "--format", "json"];
const FINDS_THE_BREAK = /missing\.md/;

const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

function changeDoc(project, file = "docs/topic-1/page-1.md") {
  project.append(file, "\nOne more line.\n");
  project.git("add", file);
}

/** Each git repository in `--repos`, or else a generated one. */
export function repositories({ repos, rounds, peers }) {
  const names = repos ? fs.readdirSync(repos).sort() : ["generated"];
  const results = names.map((name) => {
    const project = repos
      ? copyProject(path.join(repos, name))
      : newProject(documented({ docs: 5, bytesEach: 6000, files: 1000 }));
    const ctxlint = [process.execPath, path.join(peers, "@yawlabs/ctxlint/dist/index.js"), "--format", "json"];
    const instructions = ["AGENTS.md", "CLAUDE.md"].find((file) =>
      fs.lstatSync(path.join(project.root, file), { throwIfNoEntry: false })?.isFile(),
    );
    const expect = /"findings"/;
    const unchanged = {
      cold: project.cli(LINT, { prepare: project.emptyCache, expect }),
      warm: project.cli(LINT, { expect }),
      peer: { argv: ctxlint, cwd: project.root, expect: /"files"/ },
    };
    const timed = race(unchanged, Math.min(rounds, 3));
    const prepare = () => changeDoc(project, instructions);
    const { staged } = race({ staged: project.cli([...LINT, "--staged"], { prepare, expect }) }, rounds);
    const { edited } = race({ edited: project.cli(LINT, { prepare, expect }) }, Math.min(rounds, 3));
    project.adopt();
    const { adopted } = race({ adopted: project.cli([...LINT, "--staged"], { prepare, expect }) }, rounds);
    return { name, ...timed, staged, edited, adopted };
  });
  const mean = (pick) =>
    Object.fromEntries(
      ["ms", "starts", "mb"].map((unit) => [unit, geometricMean(results.map((one) => one[pick][unit]))]),
    );
  const [slowestWarm] = results.map(({ warm }) => warm).sort((a, b) => b.starts - a.starts);
  return [
    ...results.map(({ name, cold, peer }) => row(name, cold, peer)),
    row("`lint`, empty cache, against ctxlint: geometric mean", mean("cold"), mean("peer")),
    row("`lint`, nothing changed: geometric mean", mean("warm"), mean("peer")),
    row("`lint`, nothing changed: the slowest", slowestWarm),
    row("`lint`, AGENTS.md changed: geometric mean", mean("edited"), mean("peer")),
    row("`lint --staged`, AGENTS.md changed: geometric mean", mean("staged")),
    row("The same after `init`, with specs and built files to check", mean("adopted")),
  ];
}

export function markdown({ rounds, peers }) {
  const project = newProject({ ...documented({ docs: 170, bytesEach: 10_000, files: 2000 }), ...lessons(3500) });
  const plugin = `${path.join(peers, "remark-validate-links/index.js")}=repository:false`;
  const remark = [
    process.execPath,
    path.join(peers, "remark-cli/cli.js"),
    "--use",
    plugin,
    "--quiet",
    "--no-stdout",
    "AGENTS.md",
    "docs",
    "lessons",
  ];
  const prepare = () => changeDoc(project);
  const { cold, same, warm, staged, peer } = race(
    {
      cold: project.cli(LINT, { prepare: project.emptyCache, expect: FINDS_THE_BREAK }),
      same: project.cli(LINT, { expect: FINDS_THE_BREAK }),
      warm: project.cli(LINT, { prepare, expect: FINDS_THE_BREAK }),
      staged: project.cli([...LINT, "--staged"], { prepare, expect: /"docs": 207/ }),
      peer: { argv: remark, cwd: project.root, expect: FINDS_THE_BREAK },
    },
    rounds,
  );
  return [
    row("`lint`, 2.7 MB, empty cache, against remark-validate-links", cold, peer),
    row("`lint`, 2.7 MB, nothing changed", same, peer),
    row("`lint`, 2.7 MB, one doc changed", warm, peer),
    row("`lint --staged`, 2.7 MB, one doc changed", staged, peer),
  ];
}

export function huge({ rounds }) {
  const project = newProject(documented({ docs: 2000, bytesEach: 3000, files: 98_000 }));
  const staged = project.cli([...LINT, "--staged"], { prepare: () => changeDoc(project), expect: /"docs": 2002/ });
  race({ staged }, 1);
  return [row("`lint --staged`, 100,000 files, 2,000 docs, one changed", race({ staged }, rounds).staged)];
}
