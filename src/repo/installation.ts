import { fileURLToPath } from "node:url";

export const VERSION: string = BUILD_VERSION;

/** A file that ships with this package. Source files and bundle files both lie two folders below its root. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** Versions are mostly equal, and the first comparison by locale takes milliseconds. */
export const compareVersions = (a: string, b: string): number =>
  a === b ? 0 : a.localeCompare(b, "en", { numeric: true });
