export type ErrorKind = "input" | "usage" | "not-found" | "query" | "project" | "busy" | "limit" | "remote";

/** A failure that the user can act on. Its message names the file, the place and the cause, and is shown as it is. */
export class TagloomError extends Error {
  override readonly name = "TagloomError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's code for a failed call, such as "ENOENT". */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
