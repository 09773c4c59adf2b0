import fs from "node:fs";
import path from "node:path";
import { documented } from "../inputs.mjs";
import { copyProject, newProject } from "../project.mjs";
import { race, row } from "../race.mjs";

const LINT = ["lint", "--format", "json"];
const FINDS_THE_BREAK = /missing\.md/;

const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

function changeOneDoc(project) {
  project.append("docs/topic-1/page-1.md", "\nOne more line.\n");
  project.git("add", "docs/topic-1/page-1.md");
}

/** Each git repository in `--repos`, or else a generated one. */
export function repositories({ repos, rounds, peers }) {
  const names = repos ? fs.readdirSync(repos).sort() : ["generated"];
  const results = names.map((name) => {
    const project = repos
      ? copyProject(path.join(repos, name))
      : newProject(documented({ docs: 5, bytesEach: 6000, files: 1000 }));
    const ctxlint = [process.execPath, path.join(peers, "@yawlabs/ctxlint/dist/index.js"), "--format", "json"];
    const processes = {
      cold: project.cli(LINT, { prepare: project.emptyCache, expect: /"findings"/ }),
      warm: project.cli(LINT, { expect: /"findings"/ }),
      peer: { argv: ctxlint, cwd: project.root, expect: /"files"/ },
    };
    return { name, ...race(processes, Math.min(rounds, 3)) };
  });
  const mean = (pick) =>
    Object.fromEntries(
      ["ms", "starts", "mb"].map((unit) => [unit, geometricMean(results.map((one) => one[pick][unit]))]),
    );
  return [
    ...results.map(({ name, cold, peer }) => row(name, cold, peer)),
    row("`lint`, empty cache, against ctxlint: geometric mean", mean("cold"), mean("peer")),
    row("`lint`, warm cache: geometric mean", mean("warm"), mean("peer")),
  ];
}

export function markdown({ rounds, peers }) {
  const project = newProject(documented({ docs: 200, bytesEach: 10_000, files: 2000 }));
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
  ];
  const prepare = () => changeOneDoc(project);
  const { cold, warm, staged, peer } = race(
    {
      cold: project.cli(LINT, { prepare: project.emptyCache, expect: FINDS_THE_BREAK }),
      warm: project.cli(LINT, { prepare, expect: FINDS_THE_BREAK }),
      staged: project.cli([...LINT, "--staged"], { prepare, expect: /"docs": 202/ }),
      peer: { argv: remark, cwd: project.root, expect: FINDS_THE_BREAK },
    },
    rounds,
  );
  return [
    row("`lint`, 2 MB, empty cache, against remark-validate-links", cold, peer),
    row("`lint`, 2 MB, one doc changed", warm, peer),
    row("`lint --staged`, 2 MB, one doc changed", staged, peer),
  ];
}

export function huge({ rounds }) {
  const project = newProject(documented({ docs: 2000, bytesEach: 3000, files: 98_000 }));
  const staged = project.cli([...LINT, "--staged"], { prepare: () => changeOneDoc(project), expect: /"docs": 2002/ });
  race({ staged }, 1);
  return [row("`lint --staged`, 100,000 files, 2,000 docs, one changed", race({ staged }, rounds).staged)];
}
