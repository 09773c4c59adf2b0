/** A spec's words as one line of markdown that opens no link, tag, comment or `@import`. Inline code stays code. */
export function inlineText(prose: string): string {
  return prose
    .replace(/\s+/g, " ")
    .replace(/`[^`]+`|(?<![\w@])@[\w./~-]*[\w/]|[\\[\]<*`]|(?<!\w)_|_(?!\w)/g, (found) =>
      found.length === 1 ? `\\${found}` : found.startsWith("@") ? `\`${found}\`` : found,
    );
}

/** A link from the root's AGENTS.md. */
export function link(path: string, label: string = path): string {
  const encode = (character: string) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return `[${inlineText(label)}](${path.replace(/[ \t\r\n()<>#?%\\]/g, encode)})`;
}
