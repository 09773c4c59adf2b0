import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { expect, test } from "vitest";
import { readFacts } from "../../src/markdown/facts.ts";
import { readProhibitions } from "../../src/markdown/prohibitions/read.ts";
import { parseJob } from "../../src/model/parse-job.ts";
import { parseAll } from "../../src/model/parsing.ts";

test("enough markdown for several threads gives each file the facts that it has alone", async () => {
  const text = (at) => `# Page ${at}\n\n${`See \`src/file-${at}.ts\` for ${"more words ".repeat(40)}\n\n`.repeat(20)}`;
  const jobs = Array.from({ length: 80 }, (_, at) => ({
    path: `docs/${at}.md`,
    role: "doc",
    bytes: at % 10 === 9 ? Object.assign(new Error("denied"), { code: "EACCES" }) : Buffer.from(text(at)),
  }));
  const results = await parseAll(jobs);
  expect(results).toEqual(jobs.map((job) => parseJob(job)));
  expect(results[78].references[0].target).toBe("src/file-78.ts");
  expect(results[79].problems[0].message).toContain("EACCES");
  expect(await parseAll(jobs.toReversed())).toEqual(results.toReversed());
});

test.each(["bundle/worker.cjs", "model/parse-worker.js"])("the built thread %s parses a job", async (file) => {
  const job = { path: "AGENTS.md", role: "instructions", bytes: Buffer.from("Never edit `src/a.ts`.\n") };
  const thread = new Worker(new URL(`../../dist/${file}`, import.meta.url));
  thread.postMessage({ jobs: [job], reading: {}, counter: new Int32Array(new SharedArrayBuffer(4)) });
  const [message] = await once(thread, "message");
  await thread.terminate();
  expect(message).toEqual([0, parseJob(job, readProhibitions)]);
});

test("a no-break space after a heading's mark still makes an entry", () => {
  const { entries } = readFacts(
    "LESSONS.md",
    "lessons",
    "##\u00a02026-01-05 - Seeds ran twice\n\n**Prevention:** Check first.\n",
  );
  expect(entries).toMatchObject([{ title: "Seeds ran twice", date: "2026-01-05" }]);
});
