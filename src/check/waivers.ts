interface Waiver {
  rule: string;
  /** Empty when the line gives none, and then it waives nothing. */
  reason: string;
}

// A squash may indent the line or turn it into a bullet.
const WAIVER = /^[ \t*>-]*Harness-Allow:[ \t]*([^\s:,]+)[:,]?(.*)$/gim;

export function waiversIn(messages: readonly string[]): Waiver[] {
  return messages.flatMap((message) =>
    [...message.matchAll(WAIVER)].map(([, rule = "", reason = ""]) => ({ rule, reason: reason.trim() })),
  );
}
