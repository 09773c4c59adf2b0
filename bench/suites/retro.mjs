import fs from "node:fs";
import path from "node:path";
import { ENV, newProject } from "../project.mjs";
import { race, row, times } from "../race.mjs";

const PARSE_LINES = `
  (async () => {
    let count = 0;
    for (const name of fs.readdirSync(process.argv[1]))
      for await (const line of readline.createInterface({ input: fs.createReadStream(path.join(process.argv[1], name)) }))
        count += Boolean(JSON.parse(line));
    console.log(count, "records");
  })();`;
const CONVERSATION_BYTES = 2 * 2 ** 20;
const SOURCE = 'export const total = (rows) => rows.reduce((sum, row) => sum + row["cents"], 0); // → cents\n';

/** A call, its output and its exit code. A third are commands, and no two calls are the same. */
const MOVES = [
  (at) => ["Read", { file_path: `src/area_${at}.js` }, SOURCE.repeat(110)],
  (at) => ["Bash", { command: `git log --oneline -${at} | head -20` }, "1a2b3c4 Change\n".repeat(20)],
  (at) => ["Read", { file_path: `test/area_${at}.js` }, SOURCE.repeat(220)],
  (at) => ["Edit", { file_path: `src/area_${at}.js`, new_string: SOURCE.repeat(8) }, SOURCE.repeat(50)],
  (at) => ["Grep", { pattern: `name_${at}`, path: "src" }, SOURCE.repeat(30)],
  (at) => ["Bash", { command: `npm test -- area_${at}` }, "ok 1 adds\n".repeat(200), Number(at % 5 === 0)],
];

/** Claude Code's two records for a call. It writes each result twice. */
function records(cwd, session, at, [name, input, output, exit]) {
  const common = (type) => ({ type, uuid: `${session}-${at}-${type}`, sessionId: session, cwd, timestamp: new Date() });
  const result = { type: "tool_result", tool_use_id: `call_${at}`, content: output, is_error: exit > 0 };
  return [
    { ...common("assistant"), message: { content: [{ type: "tool_use", id: `call_${at}`, name, input }] } },
    { ...common("user"), message: { content: [result] }, toolUseResult: { stdout: output } },
  ]
    .map((record) => `${JSON.stringify(record)}\n`)
    .join("");
}

export function retro({ rounds, transcriptMb = 1024 }) {
  const project = newProject({ "AGENTS.md": "# Project\n" });
  const cwd = fs.realpathSync(project.root);
  const folder = path.join(ENV.HOME, ".claude/projects", cwd.replace(/[^A-Za-z\d]/g, "-"));
  fs.mkdirSync(folder, { recursive: true });
  let at = 0;
  for (let session = 0; session < (transcriptMb * 2 ** 20) / CONVERSATION_BYTES; session++) {
    let text = records(cwd, `s${session}`, at++, ["Bash", { command: "pytest" }, "pytest: command not found", 127]);
    text += records(cwd, `s${session}`, at++, ["Bash", { command: "uv run pytest" }, "3 passed"]);
    for (; text.length < CONVERSATION_BYTES; at++)
      text += records(cwd, `s${session}`, at, MOVES[at % MOVES.length](at));
    fs.writeFileSync(path.join(folder, `s${session}.jsonl`), text);
  }
  const grow = () => fs.appendFileSync(path.join(folder, "s0.jsonl"), records(cwd, "s0", ++at, MOVES[1](at)));
  const expect = /uv run pytest/;
  const { parse, first, second, library } = race(
    {
      parse: { argv: [process.execPath, "-e", PARSE_LINES, folder], expect: /records/ },
      first: project.cli(["retro"], { prepare: project.emptyCache, expect }),
      second: project.cli(["retro"], { prepare: grow, expect }),
      library: project.library("retro()", { prepare: grow, expect }),
    },
    Math.min(rounds, 3),
  );
  fs.rmSync(folder, { recursive: true });
  return [
    [`parsing the lines of ${transcriptMb} MB as JSON`, parse],
    [`\`retro\` on them, ${at.toLocaleString("en")} calls`, first],
    ["`retro` again, after one more call", second],
    ["the same through the library", library],
  ].map(([work, timing]) => ({ ...row(work, timing), "Of parsing": times(timing.ms / parse.ms) }));
}
