import { posix } from "node:path";
import { parseGlob, pathMatcher } from "../../policy/globs.ts";
import { hasWildcard } from "../../shell/wildcard.ts";
import { asWritten } from "../../specs/confine.ts";
import { isLockfile } from "../../specs/dependencies/lockfiles.ts";
import { unique } from "../../util/collections.ts";
import { nearest } from "../../util/schema.ts";
import { plural } from "../../util/wording.ts";
import { SAMPLES } from "../judging.ts";
import type { Project } from "../project.ts";
import { doubt, type Objection, refusal } from "../proof.ts";
import { quoted, textsAt } from "../targets.ts";
import type { Question, Trial } from "../trial.ts";

/** Below this count, "most of the files" is chance. */
const MIN_LOCKED_FILES = 10;
const MAX_UNREAD_SHARE = 1 / 10;
/** Keys of which one glob must match a changed file, or the rule never applies. */
const TRIGGER_KEYS = ["files", "when"];
/** Keys that say where files are to go. */
const PLACE_KEYS = ["also", "within", "runs", "golden"];

/** The part of each of a glob's alternatives that comes before any wildcard. */
function fixedParts(glob: string): string[] {
  return parseGlob(glob).map(({ segments }) => segments.slice(0, segments.findIndex(hasWildcard)).join("/"));
}

/** Whether a glob names something that the listing cannot show: outside the repository, ignored by git, or removed. */
function isOutOfSight(glob: string, { view, history }: Project): boolean {
  const globs = parseGlob(glob);
  if (globs.some(({ anchor, segments }) => anchor !== "root" || segments[0] === ".git")) return true;
  const samples = globs.map(({ segments }) =>
    segments
      .filter((name) => name !== "**")
      .join("/")
      .replace(/[*?[\]]/g, "x"),
  );
  const matches = pathMatcher([glob]);
  return (
    view.ignored(samples.filter(Boolean).flatMap((path) => [path, `${path}/`])).size > 0 ||
    history.commits.some(({ files }) => files.some(({ path }) => matches(path)))
  );
}

/** The folder that a missing one may be a slip for. A long path does not make two names alike. */
function similarFolder(folder: string, { view }: Pick<Project, "view">): string | undefined {
  const similar = nearest(folder, [...view.folders]);
  const differing = (path: string, other: string) => path.split("/").filter((name) => !other.split("/").includes(name));
  const [wrong, right] = similar ? [differing(folder, similar), differing(similar, folder)] : [];
  return wrong?.every((name) => !right?.length || nearest(name, right)) ? similar : undefined;
}

function matchesNothing(globs: string[], { view, files }: Project): string {
  const [glob = ""] = globs;
  const deeper = files.hasMatch(`**/${glob.replace(/^\.?\//, "")}`);
  const [folder] = fixedParts(glob);
  const similar = !deeper && folder && similarFolder(folder, { view });
  const hint = deeper
    ? ` A glob starts at the root: \`**/${glob}\` would match.`
    : similar && similar !== folder
      ? ` Did you mean ${similar}?`
      : "";
  return `${quoted(globs)} ${globs.length > 1 ? "match" : "matches"} no file.${hint}`;
}

/** Globs for files that must exist. One for a further extension is harmless, and one into a missing folder is a slip. */
function deadGlobs(globs: string[], project: Project, ifAllDead: (reason: string) => Objection): Objection[] {
  const { view } = project;
  const dead = globs.filter((glob) => !project.files.hasMatch(glob) && !isOutOfSight(glob, project));
  if (dead.length && dead.length === globs.length) return [ifAllDead(matchesNothing(dead, project))];
  const lost = dead.filter((glob) => !fixedParts(glob).some((folder) => view.kind(folder)) && glob.includes("/"));
  return lost.length ? [doubt(matchesNothing(lost, project))] : [];
}

/** Globs may also forbid a file that rightly does not exist, such as the lockfile of another package manager. */
function forbiddenPaths(globs: string[], { project, mentions }: Trial): Objection[] {
  const { view } = project;
  const isKeptOut = (glob: string) => {
    const isStated = mentions.some(({ term, says }) => says === "forbids" && pathMatcher([glob])(term));
    const isMisplaced = project.files.hasMatch(`**/${glob}`);
    return (
      isLockfile(glob) ||
      /(?:^|\/)\.env\b/.test(glob) ||
      (isStated && !isMisplaced && view.kind(posix.dirname(fixedParts(glob)[0] ?? "").replace(/^\.$/, "")))
    );
  };
  return globs.some(isKeptOut) ? [] : deadGlobs(globs, project, doubt);
}

function locksMostFiles({ rule, guarded, project }: Trial): Objection[] {
  const globs = [...guarded.write, ...guarded.read];
  const { files } = project.view;
  const locked = project.files.matching(globs, textsAt(rule, "except")).length;
  const isMost = locked >= MIN_LOCKED_FILES && locked > files.length / 2;
  return isMost
    ? [doubt(`It keeps an agent from ${locked} of the ${files.length} files. Check that all of them are meant.`)]
    : [];
}

function unreadFiles({ rule, reach, project }: Trial): Objection[] {
  if (!reach) return [];
  const { read, unreadable } = reach;
  const [first] = unreadable;
  const all = read.length + unreadable.length;
  const unread = `It cannot read ${unreadable.length} of the ${plural(all, "file")} in its scope, such as ${first?.path}: ${first?.reason}.`;
  if (first && !read.length) return [refusal(unread)];
  // A rule that names no files or language is not meant for every language of the repository.
  const isMeant = textsAt(asWritten(rule), "files").length + textsAt(rule, "language").length > 0;
  if (read.length) return isMeant && unreadable.length > all * MAX_UNREAD_SHARE ? [doubt(unread)] : [];
  const globs = textsAt(rule, "files");
  const listed = project.files.matching(globs.length ? globs : ["**"]);
  if (globs.length && !listed.length) return [refusal(`It can never fire: ${matchesNothing(globs, project)}`)];
  const languages = textsAt(rule, "language").join(" or ");
  const cause = !listed.some(pathMatcher(["**"], textsAt(rule, "except")))
    ? '"except" takes away every file in its scope'
    : `none of the ${plural(listed.length, "file")} in its scope is ${languages || "in a language that it reads"}`;
  return [refusal(`It can never fire: ${cause}.`)];
}

/** A `file` rule is about files that are yet to come, so only their folders have to exist. A ban may keep out those too. */
function futureFiles(globs: string[], trial: Trial): Objection[] {
  const { rule, project } = trial;
  const folders = globs.flatMap(fixedParts);
  if (folders.some((folder) => project.view.kind(folder))) return [];
  const isBan = !textsAt(rule, "name").length && !textsAt(rule, "within").length;
  const isSlip = (folder: string) => similarFolder(folder, project) || project.files.hasMatch(`**/${folder}`);
  return isBan && !folders.some(isSlip) ? [] : forbiddenPaths(globs, trial);
}

function deadTriggers(trial: Trial): Objection[] {
  const { rule, project, reach, commands } = trial;
  const lists = TRIGGER_KEYS.map((key) => textsAt(rule, key));
  if (rule.kind === "file") return futureFiles(lists.flat(), trial);
  if (reach && !reach.read.length) return [];
  const mayFireOtherwise = commands.length > 0 || rule.kind === "tests";
  const ifAllDead = (reason: string) => (mayFireOtherwise ? doubt(reason) : refusal(`It can never fire: ${reason}`));
  return lists.flatMap((globs) => deadGlobs(globs, project, ifAllDead));
}

/** Can it ever fire? The files that it applies to. */
export const scope: Question = (trial) => {
  const { rule, project, reach, guarded } = trial;
  const objections = [
    ...unreadFiles(trial),
    ...deadTriggers(trial),
    ...PLACE_KEYS.flatMap((key) => deadGlobs(textsAt(rule, key), project, doubt)),
    ...forbiddenPaths(unique([...guarded.write, ...guarded.read]), trial),
    ...locksMostFiles(trial),
  ];
  if (!reach) return { objections };
  const { read, unreadable } = reach;
  const samples = unreadable.slice(0, SAMPLES).map(({ path, reason }) => ({ file: path, reason }));
  return { evidence: { scope: { files: read.length, unreadable: unreadable.length, samples } }, objections };
};
