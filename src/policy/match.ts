import { type Effect, type FileEffect, isFileEffect, type Place } from "../shell/effects.ts";
import { addsNewPackage } from "./packages.ts";
import { covers, isOutside, touches } from "./paths.ts";
import { isExcused, matchesPattern } from "./patterns.ts";
import type { EffectItem, PolicyRule } from "./rules.ts";

function matchesItem(item: string | EffectItem, effect: Effect, place: Place): boolean {
  if (typeof item === "string") return effect.kind === "run" && matchesPattern(item, effect);
  if (item.effect === "run-download") return effect.kind === "run-download";
  if (item.effect === "mode") {
    return effect.kind === "mode" && (item.grants?.some((grant) => effect.grants.includes(grant)) ?? true);
  }
  return (
    isFileEffect(effect) &&
    effect.kind === item.effect &&
    (item.recursive === undefined || item.recursive === effect.recursive) &&
    (!item.outside || isOutside(item.outside, effect, place)) &&
    (!item.covers || covers(item.covers, effect, place)) &&
    (!item.paths || touches(effect, place, item.paths))
  );
}

function globsFor(rule: { read?: string[]; write?: string[] }, effect: FileEffect): string[] | undefined {
  return effect.kind === "read" ? rule.read : rule.write;
}

function applies(rule: PolicyRule, effect: Effect, place: Place): boolean {
  switch (rule.kind) {
    case "command":
      return (
        rule.deny.some((item) => matchesItem(item, effect, place)) &&
        !isExcused(rule.except, effect.kind === "run" ? effect : effect.via) &&
        (!rule.approved || (effect.kind === "run" && addsNewPackage(effect, rule.approved, place.root)))
      );
    case "path":
      return isFileEffect(effect) && touches(effect, place, globsFor(rule, effect), rule.except);
    case "remind":
      if (effect.kind === "run") return rule.commands?.some((pattern) => matchesPattern(pattern, effect)) ?? false;
      return isFileEffect(effect) && touches(effect, place, rule.files);
    default:
      return false;
  }
}

/** The first effect that a rule is about. The place must be normalised. */
export function firstMatch(rule: PolicyRule, effects: Effect[], place: Place): Effect | undefined {
  return effects.find((effect) => applies(rule, effect, place));
}
