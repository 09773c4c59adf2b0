// Not resourceUsage().maxRSS: on Linux that starts from the parent's peak.
const fs = require("node:fs");

process.on("exit", () => {
  fs.writeSync(2, `\npeak-kb ${/VmHWM:\s*(\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1]}\n`);
});
