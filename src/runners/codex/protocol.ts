import { writeClaudeStyle } from "../claude/protocol.ts";
import { type Protocol, readSnakeCase } from "../protocol.ts";

export const protocol: Protocol = {
  tools: {
    Bash: { does: "shell", argument: "command", dialect: "system" },
    apply_patch: { does: "patch", argument: "command" },
  },
  contextAt: "before",
  // Codex takes "ask" for a failure of the hook.
  read: (payload) => readSnakeCase(payload, false),
  write: writeClaudeStyle,
};
