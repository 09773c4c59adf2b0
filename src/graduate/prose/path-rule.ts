import { type DraftBody, example, keys, quoted } from "../draft.ts";
import type { Ban } from "./ban.ts";
import { runnable } from "./command-rule.ts";
import { globsOf, intersection, type Site, samplePath } from "./places.ts";
import { isCommand, isPath } from "./terms.ts";

const PART_OF_FILE =
  /§\d+ (?!files?|lock|or|and|nor|script\b|config|dir|folder|module)\w|\b(?:imports?|comments?|types?|options?|flags?|functions?|methods?|scripts|dependency|targets?|hooks?|tags?|blocks?|api) (?:in|of|from) /;

const word = (glob: string): string => samplePath(glob).replace(/[^\w./~@+-]/g, "\\$&");

export function pathRule(ban: Ban, site: Site): DraftBody[] {
  const { actions, objects } = ban;
  // A ban on making a file of some name is a ban on writing it. In a folder, it would also lock the files that are there.
  const makes =
    /^(?:creat|add)/.test(ban.verb) &&
    !/\b(?:new|more|to|in|into)\b/.test(ban.words) &&
    objects.every((path) => /^[^/]*\.\w+$/.test(path));
  const writes = actions.includes("edit") || actions.includes("access") || makes;
  const reads = actions.includes("read") || actions.includes("access");
  const deletes =
    actions.includes("delete") &&
    /^(?:delet|remov)/.test(ban.verb) &&
    !/\b(?:code|from|imports?|comments?)\b/.test(ban.words);
  // Only a name or a pattern can be placed in a folder. In "`a` must not edit `b`", the scope is who edits.
  const placeable =
    objects.every((path) => !path.includes("/")) && ban.scope.flat().every((place) => place.endsWith("/"));
  if (PART_OF_FILE.test(ban.words) && objects.some((path) => /^[^*]*\.\w+$/.test(path))) return [];
  if (!objects.every(isPath) || ban.partners.length || ban.unless.length || (ban.scope.length && !placeable)) return [];
  if (!ban.except.every((place) => isPath(place) || isCommand(place))) return [];

  const globs = intersection([globsOf(objects, site), ...ban.scope.map((places) => globsOf(places, site))]);
  const except = globsOf(ban.except.filter(isPath), site);
  const blocked = (program: string) => globs.map((glob) => `${program} ${word(glob)}`);
  if (!writes && !reads) {
    if (!deletes || except.length) return [];
    const options = { deny: [{ effect: "delete", paths: globs }] };
    return [
      {
        kind: "command",
        title: `Do not delete ${quoted(objects)}`,
        options,
        examples: example("blocked", "sh", blocked("rm")),
      },
    ];
  }
  const otherFiles = globsOf(
    ban.alternatives.filter((term) => isPath(term) && !ban.except.includes(term)),
    site,
  );
  const allowed = [
    ...[...otherFiles, ...except].map((glob) => `${writes ? "touch" : "cat"} ${word(glob)}`),
    ...ban.alternatives.filter(isCommand).map(runnable),
    ...(reads ? [] : blocked("cat").slice(0, 1)),
  ];
  return [
    {
      kind: "path",
      title: `Do not ${[reads && "read", writes && "edit"].filter(Boolean).join(" or ")} ${quoted(objects)}`,
      options: keys({ write: writes ? globs : [], read: reads ? globs : [], except }),
      examples: [
        ...example("blocked", "sh", [...(writes ? blocked("touch") : []), ...(reads ? blocked("cat") : [])]),
        ...example("allowed", "sh", allowed),
      ],
    },
  ];
}
