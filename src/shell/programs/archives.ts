import { UNKNOWN } from "../effects.ts";
import type { Invocation } from "../invocation.ts";
import type { Program, Programs } from "../program.ts";

function tar(call: Invocation): string | undefined {
  const [first = "", ...others] = call.args;
  if (/^[a-z]+$/i.test(first)) {
    // In `tar cfz NAME`, the letter that takes a value need not come last.
    return call.run(["tar", `-${first.replace("f", "")}${first.includes("f") ? "f" : ""}`, ...others]);
  }
  const folder = call.value("--directory") ?? ".";
  if (call.has("--create")) {
    call.write(call.value("--file"));
    call.read(
      call.operands.map((path) => (path.startsWith("/") ? path : `${folder}/${path}`)),
      true,
    );
    return undefined;
  }
  call.read(call.value("--file"));
  if (call.has("--extract") && !call.has("--to-stdout")) {
    call.write((call.operands.length ? call.operands : [UNKNOWN]).map((member) => `${folder}/${member}`));
  }
  return undefined;
}

/** Replaces each file with a packed or unpacked one. */
const compressor: Program = {
  flags: "-c --to-stdout --stdout, -t --test, -l --list, -S --suffix=, -T=, -o=>",
  act(call) {
    call.read(call.operands);
    if (!call.has("--stdout", "--test", "--list", "-o")) call.write(call.operands);
  },
};

export const archives: Programs = {
  "tar bsdtar gtar": {
    flags:
      "-r --append -u --update -c --create, -x --get --extract, -O --to-stdout, -f --file=, -C --directory=, --exclude=, -X --exclude-from=, -T --files-from=<, --strip-components=, --transform=, -I=",
    act: tar,
  },
  "gzip gunzip pigz bzip2 bunzip2 xz unxz zstd unzstd": compressor,
  zip: {
    flags: "-x --exclude=!, -i --include=!, -P --password=",
    act(call) {
      call.write(call.operands[0]);
      call.read(call.operands.slice(1), true);
    },
  },
  unzip: {
    flags: "-d=, -P=",
    act(call) {
      call.read(call.operands[0]);
      if (!call.has("-l", "-t", "-p", "-c", "-v", "-Z")) call.write(`${call.value("-d") ?? "."}/${UNKNOWN}`);
    },
  },
};
