import { valueAt } from "../entries.ts";
import { HANDLER, mistypedHooks } from "../faults.ts";
import { fieldsOf, type Payload } from "../protocol.ts";

/** The settings that people write by hand, by their type. Claude Code has many more. */
export const SETTING_TYPES = {
  string: ["model", "outputStyle", "apiKeyHelper", "permissions.defaultMode"],
  boolean: ["includeCoAuthoredBy", "enableAllProjectMcpServers", "alwaysThinkingEnabled", "respectGitignore"],
  number: ["cleanupPeriodDays"],
  list: ["permissions.allow", "permissions.ask", "permissions.additionalDirectories"],
  object: ["env", "statusLine", "sandbox"],
};

const typeOf = (value: unknown): string => (Array.isArray(value) ? "list" : typeof value);

/** The values for which Claude Code ignores a whole settings file. It forgives a bad hook of any later event. */
export function voidingValues(settings: Payload | undefined, file: string): string[] {
  const mistyped = Object.entries(SETTING_TYPES).flatMap(([type, keys]) =>
    keys
      .filter((key) => ![type, "undefined"].includes(typeOf(valueAt(settings, key.split(".")))))
      .map((key) => `"${key}" in ${file} is no ${type}, which voids the file.`),
  );
  const { PreToolUse } = fieldsOf(settings?.hooks);
  const hasBareHook = Array.isArray(PreToolUse) && PreToolUse.some((entry) => !Array.isArray(fieldsOf(entry).hooks));
  if (hasBareHook) return [...mistyped, `A PreToolUse entry in ${file} has no list of "hooks", which voids the file.`];
  return [...mistyped, ...mistypedHooks({ PreToolUse }, file, HANDLER)];
}
