import { z } from "zod";
import { PROBABILITY, wholeNumber } from "../../ranges.js";
import type { Readable } from "../../store/graphs.js";
import type { Project } from "../../store/project.js";

/** What an adapter hands to an operation. */
export interface Means {
  /** The revision that the caller may see. An operation that only reads uses nothing else. */
  view: Readable;
  /** For operations that write. */
  project: Project;
  /** The name of the agent that calls, if no person does. */
  agent?: string;
  /** The path of a file that the caller has handed over. No operation takes a path. */
  uploaded(id: string): string;
}

export interface Operation<Input extends z.ZodType = z.ZodType, Output = unknown> {
  summary: string;
  /** Anyone may call a "public" operation, on the public view. The others are the owner's, and only "write" writes. */
  access: "public" | "owner" | "write";
  /** Its fields have the names of the command's options. */
  input: Input;
  /** Puts it in the JSON API, whose answers hold only the fields of `output`. */
  http?: { method: "get" | "post"; path: string; output: z.ZodType };
  /**
   * A server gives each lane a thread, so that a search never waits for training. "alone" gets a new thread each
   * time, which gives its memory back.
   */
  lane?: "suggester" | "learner" | "sparql" | "figures" | "alone";
  /** It gives out triples as they are, so its view holds no graph that only actions may read. */
  showsGraphs?: boolean;
  run(input: z.output<Input>, means: Means): Promise<Output>;
}

/** Keeps a row's types, and has the compiler check that its action gives what the JSON API promises. */
export const operation = <Input extends z.ZodType, Promised, Output extends Promised>(
  row: Operation<Input, Output> & { http?: { output: z.ZodType<Promised> } },
): Operation<Input, Output> => row;

export const nothing = z.strictObject({});
export const top = (most = 1000): z.ZodOptional<z.ZodInt> => wholeNumber(1, most).optional();
export const probability = PROBABILITY.optional();
