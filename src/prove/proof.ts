export type Verdict = "sound" | "doubtful" | "refused";

/** A command that a rule may stop, and where it was found. */
export interface KnownCommand {
  command: string;
  /** `FILE:LINE`, a file, or any other name that a reader can follow. */
  where: string;
  /**
   * `advised`: people are told to run it. `automated`: a task or CI runs it, out of the guard's sight.
   * `observed`: an agent ran it. `mistake`: an agent ran it and should not have.
   */
  use: "advised" | "automated" | "observed" | "mistake";
}

/** The `verify` spec that `init` writes from the repository's own tasks and toolchains. */
export interface StarterChecks {
  file: string;
  /** The commands that `init` finds in the repository. */
  found: string[];
  /** The spec is as `init` writes it, and runs nothing else. */
  isUnedited: boolean;
}

/** A line of a file. */
export interface Sample {
  file: string;
  line: number;
  text: string;
}

export interface CommitSample {
  commit: string;
  subject: string;
  sample?: Sample;
}

/** Of the calls in transcripts, those on which a rule would have fired. The samples are among those that `wentWell`. */
export interface ReplayedCalls {
  stopped: number;
  of: number;
  wentWell: number;
  samples: { where: string; call: string }[];
}

/** A question that does not apply to a rule's kind has no answer here. */
export interface Evidence {
  /** How many example cases were run, and how many of them the rule misjudged. */
  examples: { cases: number; failed: number };
  /** The files in its scope that it can read, and those that it cannot. */
  scope?: { files: number; unreadable: number; samples: { file: string; reason: string }[] };
  /** Items of the rule that are not known and occur nowhere in the repository. */
  unseen?: string[];
  /** The sentence of an instruction file or lesson that forbids what the rule forbids. */
  stated?: Sample;
  /** What breaks it now: `places` in `files` of the `of` files that it reads. */
  today?: { places: number; files: number; of: number; samples: Sample[] };
  /** The recent commits on which it would have fired. */
  commits?: { stopped: number; of: number; samples: CommitSample[] };
  /** The known commands on which it would have fired. */
  commands?: { stopped: number; of: number; samples: KnownCommand[] };
  /** Only when transcripts were asked for. */
  transcripts?: ReplayedCalls;
  /** For each lesson in its `from` that has a fix commit: whether it tells the mistake from the fix. */
  fixes?: { from: string; commit: string; subject: string; caught: boolean }[];
}

export interface Proof {
  /** The spec's path from the root. */
  spec: string;
  verdict: Verdict;
  /** Why it is doubtful or refused, the gravest first. Empty when it is sound. */
  reasons: string[];
  evidence: Evidence;
}

export interface Objection {
  verdict: Exclude<Verdict, "sound">;
  reason: string;
}

/** What one question found out about one rule. */
export interface Answer {
  evidence?: Partial<Evidence>;
  objections?: Objection[];
}

export const doubt = (reason: string): Objection => ({ verdict: "doubtful", reason });
export const refusal = (reason: string): Objection => ({ verdict: "refused", reason });

export function proofOf(spec: string, answers: Answer[]): Proof {
  const objections = answers.flatMap((answer) => answer.objections ?? []);
  const [refusals, doubts] = ["refused", "doubtful"].map((verdict) =>
    objections.filter((objection) => objection.verdict === verdict).map(({ reason }) => reason),
  ) as [string[], string[]];
  return {
    spec,
    verdict: refusals.length ? "refused" : doubts.length ? "doubtful" : "sound",
    reasons: [...new Set([...refusals, ...doubts])],
    evidence: Object.assign({ examples: { cases: 0, failed: 0 } }, ...answers.map(({ evidence }) => evidence)),
  };
}
