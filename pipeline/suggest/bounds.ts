import { TagloomError } from "../errors.js";

const MAX_TEXT_LENGTH = 1_000_000;

/** Refuses a count that is not a whole number in the range. */
export function requireCount(name: string, value: number, least: number, most = Number.POSITIVE_INFINITY): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  const range = Number.isFinite(most) ? `from ${least} to ${most}` : `of ${least} or more`;
  throw new TagloomError("usage", `${name} must be a whole number ${range}, not ${value}.`);
}

export function requireScore(name: string, value: number): void {
  if (!(value >= 0 && value <= 1)) throw new TagloomError("usage", `${name} must be from 0 to 1, not ${value}.`);
}

export function requireText(name: string, value: string, most = MAX_TEXT_LENGTH): void {
  if (typeof value !== "string") throw new TagloomError("usage", `${name} must be text.`);
  if (value.length > most) throw new TagloomError("limit", `${name} may have ${most} characters at most.`);
}

/** More digits would claim more than is known. */
export const rounded = (score: number): number => Math.round(score * 10_000) / 10_000;
