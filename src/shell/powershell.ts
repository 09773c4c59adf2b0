export { runBash as runPowerShell } from "./bash.ts";
