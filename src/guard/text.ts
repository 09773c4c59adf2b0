// Claude Code swaps context of more than 10,000 characters for a preview.
const MAX_CHARACTERS = 9_000;

/** Joins the parts that there are. Too long a text loses its middle, since a failure's cause stands at the end. */
export function paragraphs(...parts: (string | false | undefined)[]): string | undefined {
  const text = parts.filter(Boolean).join("\n\n");
  if (text.length <= MAX_CHARACTERS) return text || undefined;
  return `${text.slice(0, MAX_CHARACTERS / 2)}\n[…]\n${text.slice(-MAX_CHARACTERS / 2)}`;
}
