import type { RepoView } from "../repo/view.ts";

/** Each path that reaches a file through a symlink, with the file that it reaches. */
export function linkedPaths(view: RepoView, links: readonly string[]): Map<string, string> {
  view.prefetch(links);
  const linked = new Map<string, string>();
  const linksToFolder = new Map<string, string[]>();
  for (const link of links) {
    const real = view.realPath(link);
    if (!real) continue;
    if (view.kind(real) === "file") linked.set(link, real);
    else linksToFolder.set(real, [...(linksToFolder.get(real) ?? []), link]);
  }
  if (!linksToFolder.size) return linked;
  for (const [file, { kind }] of view.listing) {
    if (kind !== "file" || !/\.mdc?$/i.test(file)) continue;
    for (let end = file.indexOf("/"); end > 0; end = file.indexOf("/", end + 1)) {
      for (const link of linksToFolder.get(file.slice(0, end)) ?? []) linked.set(link + file.slice(end), file);
    }
  }
  return linked;
}
