import { z } from "zod";
import { TagloomError } from "../../errors.js";

/** The value, if it is what the schema asks for. */
export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new TagloomError("input", path.length ? `${z.core.toDotPath(path)}: ${message}` : message);
}

export function parsedJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new TagloomError("input", `${what} is not valid JSON.`);
  }
}
