import type { Generator } from "./generator.ts";

/** In order: each one reads what the earlier ones wrote. */
export const generators: Generator[] = [];
