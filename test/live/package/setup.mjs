// Makes what users install: a git repository of this work tree, and the tarballs of this release and of a later one.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { condaBin } from "../install.mjs";

const PROJECT = path.resolve(import.meta.dirname, "../../..");
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

function snapshot(source) {
  const listed = run(PROJECT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of listed.filter((file) => file && fs.existsSync(path.join(PROJECT, file)))) {
    fs.cpSync(path.join(PROJECT, file), path.join(source, file));
  }
  run(source, "git", "init", "--quiet");
  run(source, "git", "add", "--all");
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  run(source, "git", ...author, "commit", "--quiet", "--no-verify", "-m", "Release");
}

function pack(source, folder) {
  const name = run(source, "npm", "pack", "--silent", "--pack-destination", folder).trim().split("\n").at(-1);
  return path.join(folder, name);
}

export default function release({ provide }) {
  provide("nodeBins", { 20: condaBin("node-20", ["nodejs=20"]), newest: condaBin("node-newest", ["nodejs"]) });
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "harness-spec-release-"));
  const source = path.join(folder, "source");
  snapshot(source);
  provide("git", `git+${pathToFileURL(source)}`);
  provide("tarball", pack(source, folder));

  // The commit stays as it is; only the work tree moves on.
  const manifest = JSON.parse(fs.readFileSync(path.join(source, "package.json"), "utf8"));
  fs.writeFileSync(path.join(source, "package.json"), JSON.stringify({ ...manifest, version: "99.0.0" }));
  provide("laterTarball", pack(source, folder));
  return () => fs.rmSync(folder, { recursive: true, force: true });
}
