import picocolors from "picocolors";

export const colors = picocolors.createColors(Boolean(process.stdout.isTTY) && picocolors.isColorSupported);

/** Whether a person is there to answer a prompt. */
export const interactive = (): boolean => Boolean(process.stdin.isTTY && process.stdout.isTTY);

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(result: object): void {
  print(JSON.stringify({ version: 1, ...result }, null, 2));
}

/** A repository's text, with the control characters that could steer a terminal made harmless. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
