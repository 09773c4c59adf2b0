import fs from "node:fs";
import type { Payload } from "../runners/protocol.ts";

const MAX_PAYLOAD_MEGABYTES = 32;

/** A runner may hand over pipes that do not block. Node's streams cope with that, but take milliseconds to load. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

function parse(chunks: Buffer[]): Payload | undefined {
  try {
    // `trimStart` also drops byte-order marks, of which Cursor on Windows can send two.
    return JSON.parse(Buffer.concat(chunks).toString().trimStart());
  } catch {
    return undefined;
  }
}

/** Returns as soon as the object is complete, since a runner may never close the pipe. */
export function readPayload(): Payload {
  const chunks: Buffer[] = [];
  for (let size = 0; size < MAX_PAYLOAD_MEGABYTES * 2 ** 20; ) {
    const buffer = Buffer.allocUnsafe(2 ** 16);
    const chunk = buffer.subarray(
      0,
      whenReady(() => fs.readSync(0, buffer)),
    );
    if (!chunk.length) throw new Error("it is not a JSON object");
    chunks.push(chunk);
    size += chunk.length;
    const payload = chunk.toString("latin1").trimEnd().endsWith("}") && parse(chunks);
    if (payload) return payload;
  }
  throw new Error(`it is larger than ${MAX_PAYLOAD_MEGABYTES} MB`);
}

export function printJson(value: object): void {
  const bytes = Buffer.from(`${JSON.stringify(value)}\n`);
  for (let written = 0; written < bytes.length; ) written += whenReady(() => fs.writeSync(1, bytes, written));
}
