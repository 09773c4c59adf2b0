const lesson = (title, story) =>
  `## ${title}\n\n${story}\n\n**Prevention:** Never run \`npm install\`. Use \`pnpm add\` instead.\n\n`;

/** One mistake, recorded twice, that graduates to `specs/no-npm-install.md`. */
export const REPEATED_LESSON = {
  "lessons/installs.md":
    lesson("2026-01-05 npm left a second lockfile", "CI installed other versions than the developer had.") +
    lesson("2026-02-09 An upgrade missed the lockfile", "The release went out with the old version."),
};
