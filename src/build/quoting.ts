/** One word for a POSIX shell. GitHub expands `${{` before the shell starts, so the quotes split it in two. */
export function shellWord(text: string): string {
  if (/^[\w@+=:,./-]+$/.test(text)) return text;
  return `'${text.replaceAll("'", "'\\''").replaceAll("${{", () => "$''{{")}'`;
}

/** A user's command, which reaches the shell as it was written. */
export function shellCommand(command: string): string {
  return command.includes("${{") ? `eval ${shellWord(command)}` : command;
}

/** The value of a step's `run` key, whose own line is indented by `indent`. */
export function runValue(script: string, indent: string): string {
  if (/^[a-z][\w ./"$=-]*[\w"]$/.test(script) && script.includes(" ")) return script;
  if (/^\S(?:[^\p{C}\p{Zl}\p{Zp}]|\n)*$/u.test(script))
    return `|\n${script.trimEnd().replace(/^(?=.)/gm, `${indent}  `)}`;
  return literal(script);
}

/** JSON that is also valid YAML and JavaScript. A string is also valid TOML and R. */
export function literal(value: unknown, indent?: number): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g,
    escaped,
  );
}
