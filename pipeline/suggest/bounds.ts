import { TagloomError } from "../errors.js";

const MAX_TEXT_LENGTH = 1_000_000;

export function requireText(name: string, value: string, most = MAX_TEXT_LENGTH): void {
  if (typeof value !== "string") throw new TagloomError("usage", `${name} must be text.`);
  if (value.length > most) throw new TagloomError("limit", `${name} may have ${most} characters at most.`);
}

/** More digits would claim more than is known. */
export const rounded = (score: number): number => Math.round(score * 10_000) / 10_000;
