import fs from "node:fs";
import path from "node:path";
import { ancestorsOf } from "./checkout.ts";
import { commonDirOf } from "./git-dir.ts";

const PACKAGED_CLI = "node_modules/harness-spec/dist/bundle/cli.cjs";

export interface CliReply {
  message?: string;
  block?: boolean;
  /** Why the CLI gave no answer. */
  failure?: string;
}

/** The project's own copy, the main checkout's for a fresh worktree, or a global one. Never `npx`, which downloads. */
export function findCli(root: string): string | undefined {
  const mainCheckout = path.dirname(commonDirOf(root) ?? path.join(root, ".git"));
  const searched = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const onPath = [path.join(root, "node_modules/.bin"), ...searched];
  return [
    ...[...ancestorsOf(root), mainCheckout].map((folder) => path.join(folder, PACKAGED_CLI)),
    // On Windows the command is a script for cmd, and the package lies beside it.
    ...onPath.map((folder) => path.join(folder, process.platform === "win32" ? PACKAGED_CLI : "harness-spec")),
  ].find((file) => fs.existsSync(file) && fs.statSync(file).isFile());
}

function replyIn(stdout: string): CliReply | undefined {
  try {
    const { version, message, block } = JSON.parse(stdout);
    return version === 1 ? { message, block } : undefined;
  } catch {
    return undefined;
  }
}

/** Runs `harness-spec hook …`, and returns within `seconds` whatever that does. */
export async function askCli(cli: string, root: string, args: string[], seconds: number): Promise<CliReply> {
  const { execFile } = await import("node:child_process");
  const [program = "", ...start] = cli.endsWith(".cjs") ? [process.execPath, cli] : [cli];
  return new Promise((resolve) => {
    const child = execFile(program, [...start, "hook", ...args], { cwd: root }, (error, stdout, stderr) => {
      const cause =
        stderr.trim().split("\n").at(-1)?.replace(/\.$/, "") || error?.message || "its answer was not understood";
      resolve(replyIn(stdout) ?? { failure: cause });
    });
    child.stdin?.end();
    setTimeout(() => {
      child.kill();
      resolve({ failure: `it did not finish in ${seconds} seconds` });
    }, seconds * 1000).unref();
  });
}
