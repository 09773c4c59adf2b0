/** The command cannot run. The message is one line that names the cause and the fix; the CLI exits 2 with it. */
export class HarnessError extends Error {
  override name = "HarnessError";
}
