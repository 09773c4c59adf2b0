const SECONDS = { s: 1, m: 60, h: 3600 };

/** The seconds in a duration such as "90s" or "1h30m". */
export function parseDuration(text) {
  const match = /^(\d+)([smh])$/.exec(text);
  if (!match) throw new SyntaxError(`Not a duration: ${text}`);
  return Number(match[1]) * SECONDS[match[2]];
}
