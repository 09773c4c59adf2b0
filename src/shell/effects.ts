/** Where a call happens. Every path is absolute. */
export interface Place {
  root: string;
  cwd: string;
  home: string;
}

/** What an agent asks for, in no runner's dialect. Paths are as the agent wrote them. */
export type ToolCall =
  | { kind: "shell"; command: string; dialect?: "posix" | "powershell" }
  | { kind: "file"; access: "read" | "write" | "delete"; path: string; content?: string }
  | { kind: "patch"; text: string };

/** What a call would do. `source` is the part of the call that does it, for messages. */
export type Effect =
  | { kind: "run"; program: string; args: string[]; source: string }
  | { kind: "read" | "write" | "delete"; path: string; recursive: boolean; source: string };
