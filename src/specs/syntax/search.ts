import type { ChildProcess } from "node:child_process";
import type { NapiConfig } from "@ast-grep/napi";
import { engineSetup, nameInEngine } from "./parse.ts";
import type { Language, Range, SgNode, Source } from "./source.ts";
import { treeOf } from "./tree.ts";
import { TooSlow } from "./unchecked.ts";

/** A match, and where the body of a function, loop or branch begins in it. */
interface Match extends Range {
  body?: number;
}

const TIME_LIMIT_SECONDS = 5;
/** The characters that a rule with one walk, or a pack's rule, gets through well inside the limit. */
const SHORT = 32_000;

/** Runs in the helper too, so it uses nothing from this module. */
function matchesIn(root: SgNode, config: NapiConfig): Match[] {
  return root.findAll(config).map((node) => {
    const { start, end } = node.range();
    const body =
      node.field("body") ??
      node.field("consequence") ??
      node.children().find((child) => /_body$/.test(String(child.kind())));
    return { start: start.index, end: end.index, body: body?.range().start.index };
  });
}

const HELPER = `
const { module, grammars } = JSON.parse(process.argv[1]);
const engine = require(module);
engine.registerDynamicLanguage(grammars);
let last = {};
process.on("message", ({ language, text, config }) => {
  if (last.language !== language || last.text !== text) last = { language, text, tree: engine.parse(language, text) };
  process.send((${matchesIn})(last.tree.root(), config));
});`;

let helper: ChildProcess | undefined;
let queue: Promise<unknown> = Promise.resolve();

function startHelper(): ChildProcess {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const args = ["--input-type=commonjs", "-e", HELPER, JSON.stringify(engineSetup())];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "ignore", "ignore", "ipc"] });
  // It ends by itself when this process does, and its channel closes.
  child.unref();
  child.channel?.unref();
  return child;
}

async function askHelper(request: object): Promise<Match[]> {
  const { once } = process.getBuiltinModule("node:events");
  if (!helper?.connected) helper = startHelper();
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), TIME_LIMIT_SECONDS * 1000);
  try {
    helper.send(request);
    return (await once(helper, "message", limit))[0];
  } catch (error) {
    helper.kill("SIGKILL");
    helper = undefined;
    if (!limit.signal.aborted) throw error;
    const advice = 'Use fewer nested "stopBy", or add the file to "except"';
    throw new TooSlow(`its pattern did not finish in ${TIME_LIMIT_SECONDS} seconds. ${advice}`);
  } finally {
    clearTimeout(timer);
  }
}

/** Each `stopBy` walks the tree for every node that reaches it. A util that calls another may repeat itself without end. */
function walksIn(rule: unknown, utils: NapiConfig["utils"] = {}): number {
  let walks = 0;
  for (const [, util] of JSON.stringify(rule ?? {}).matchAll(/"stopBy":|"matches":"?([^"]*)/g))
    walks += util === undefined ? 1 : Object.hasOwn(utils, util) ? walksIn(utils[util]) : Infinity;
  return walks;
}

function maySpin({ rule, constraints, utils }: NapiConfig, { length }: string, fromPack: boolean): boolean {
  const walks = walksIn([rule, constraints], utils);
  return length > SHORT ? walks > 0 : walks > 1 && !fromPack;
}

/** A native search cannot be interrupted, so one that may be slow runs in a process that can be killed. */
export async function search(source: Source, language: Language, config: NapiConfig, fromPack: boolean) {
  const root = treeOf(source);
  if (!maySpin(config, source.text, fromPack)) return matchesIn(root, config);
  const answer = queue.then(() => askHelper({ language: nameInEngine(language), text: source.text, config }));
  queue = answer.catch(() => {});
  return answer;
}
