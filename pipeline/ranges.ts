import { z } from "zod";
import { TagloomError } from "./errors.js";
import { optionName } from "./text/option-name.js";

const must = (what: string) => ({
  error: ({ input }: { input?: unknown }) => `must be ${what}${Number.isFinite(input) ? `, not ${input}` : ""}.`,
});

export function wholeNumber(least = 1, most?: number): z.ZodInt {
  const range = most === undefined ? `of ${least} or more` : `from ${least} to ${most}`;
  const number = z.int(must(`a whole number ${range}`)).min(least);
  return most === undefined ? number : number.max(most);
}

export const between = (least: number, most: number): z.ZodNumber =>
  z
    .number(must(`a number from ${least} to ${most}`))
    .min(least)
    .max(most);

export const PROBABILITY: z.ZodNumber = between(0, 1);

/**
 * The value, if it is what the schema asks for. A refusal starts with the value's name. With a table of names, the
 * value holds options, and those that the table lacks go by their flags. With neither, it starts with the fault's place.
 */
export function checked<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  name?: string | Record<string, string>,
): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  const place = z.core.toDotPath(path);
  const subject = typeof name === "object" ? place && (name[place] ?? `--${optionName(place)}`) : (name ?? place);
  // Our own messages go on from the name, and zod's are sentences.
  throw new TagloomError("usage", subject ? `${subject}${/^[a-z]/.test(message) ? "" : ":"} ${message}` : message);
}
