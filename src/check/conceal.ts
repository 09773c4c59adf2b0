import { RepoView } from "../repo/view.ts";

/** Replaces each secret with stars. Lines and columns stay where they were. */
export function conceal(text: string, secrets: readonly string[]): string {
  const lines = secrets.flatMap((secret) => secret.split(/\r?\n/)).filter((line) => line.trim());
  return lines.reduce((rest, line) => rest.replaceAll(line, "*".repeat(line.length)), text);
}

/** A view that a report may quote from. */
export function concealedView(view: RepoView, secrets: readonly string[]): RepoView {
  if (!secrets.length) return view;
  return new RepoView(view.repo, {
    name: view.source,
    list: (under) => (under ? view.under(under) : new Map(view.listing)),
    read: (paths) => paths.map((path) => Buffer.from(conceal(view.read(path) ?? "", secrets))),
    ignored: (paths) => view.ignored(paths),
  });
}
