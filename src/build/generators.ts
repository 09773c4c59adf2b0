import type { Generator } from "./generator.ts";
import { runnerConfigs } from "./runner-configs.ts";

/** In order: each one reads what the earlier ones wrote. */
export const generators: Generator[] = [runnerConfigs];
