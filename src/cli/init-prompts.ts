import { confirm, multiselect } from "@clack/prompts";
import { runners } from "../runners/runners.ts";
import { DEFAULT_RUNNERS, type InitChoices } from "../setup/init/init.ts";
import type { InitProposal } from "../setup/init/proposal.ts";
import { printable } from "./output.ts";
import { answer } from "./prompt.ts";

const VERIFY = "verify";

function askRunners(found: string[] = DEFAULT_RUNNERS): Promise<string[]> {
  const options = runners.map(({ name, title }) => ({ value: name as string, label: title }));
  return answer(multiselect({ message: "Which agents work in this repository?", options, initialValues: found }));
}

async function askRules({ packs, specs, checks, offersVerify }: InitProposal): Promise<InitChoices> {
  const offers = [
    ...packs.map(({ name, summary, level, recommended }) => ({
      value: name,
      label: `${name}: ${summary}${level ? " (asks you)" : ""}`,
      recommended,
    })),
    ...(offersVerify
      ? [{ value: VERIFY, label: `Before an agent stops: ${checks.join(", ")}`, recommended: true }]
      : []),
    ...specs.map(({ path, title, recommended }) => ({ value: path, label: `From your docs: ${title}`, recommended })),
  ];
  if (!offers.length) return {};
  const options = offers.map(({ value, label }) => ({ value, label: printable(label) }));
  const initialValues = offers.filter(({ recommended }) => recommended).map(({ value }) => value);
  const chosen = await answer(
    multiselect({ message: "Which rules should hold?", options, initialValues, required: false }),
  );
  return { packs: chosen, specs: chosen, verify: chosen.includes(VERIFY) };
}

/** Asks what neither the flags nor the config have settled. */
export async function askChoices(proposal: InitProposal, given: InitChoices): Promise<InitChoices> {
  const chosen = given.runners ?? proposal.model.config.runners ?? (await askRunners(proposal.runners));
  return { ...given, runners: chosen, ...(await askRules(proposal)) };
}

export function confirmPlan(): Promise<boolean> {
  return answer(confirm({ message: "Go ahead?" }));
}
