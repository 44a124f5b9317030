import { TagloomError } from "../errors.js";
import { shownAddress } from "./addresses.js";
import { PartialResultError, type RemoteReply } from "./http.js";

/** A term as the SPARQL 1.1 JSON results format writes it. */
export interface ResultTerm {
  type: "uri" | "literal" | "bnode";
  value: string;
  datatype?: string;
  "xml:lang"?: string;
}

export interface SparqlResults {
  head: { vars?: string[] };
  results?: { bindings: Record<string, ResultTerm>[] };
  boolean?: boolean;
}

/** Reads JSON results, and respells Virtuoso's in the standard's way. */
export function parseResults(reply: RemoteReply): SparqlResults {
  const text = new TextDecoder().decode(reply.body);
  const notResults = new TagloomError(
    "remote",
    `${shownAddress(reply.url)} did not answer with SPARQL results in JSON. Is it a SPARQL endpoint?`,
  );
  if (!text.trimStart().startsWith("{")) throw notResults;
  let parsed: SparqlResults;
  try {
    parsed = JSON.parse(text);
  } catch {
    throw new PartialResultError(reply.url, "the JSON breaks off");
  }
  if (typeof parsed.boolean === "boolean") return parsed;
  const rows = parsed.results?.bindings;
  if (!Array.isArray(rows)) throw notResults;
  for (const row of rows) {
    for (const term of Object.values(row ?? [null])) {
      if (typeof term?.value !== "string") throw notResults;
      if ((term.type as string) === "typed-literal") term.type = "literal";
    }
  }
  return parsed;
}
