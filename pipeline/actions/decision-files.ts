import { displayName, readText } from "../catalogue/input-files.js";
import { mapNames, type Reference } from "../decisions/decision.js";
import { requireWellFormed } from "../decisions/decision-rules.js";
import { messageOf, TagloomError } from "../errors.js";
import { readDecisions } from "../graphs/decisions.js";
import { isIri, isMinted } from "../rdf/iris.js";
import type { Readable } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import { atPlaces, type DecideReport, record, type UnnumberedDecision } from "./decide.js";

/** The order of a line's keys, which also says what a file may hold. */
const KEYS =
  "verdict type child parent api concept into label target kind relation move preferred passage document quote start iri invented time reviewer".split(
    " ",
  );

const CLOCK_SKEW_MS = 24 * 60 * 60_000;

function withIris(decision: UnnumberedDecision, map: (iri: string) => string): UnnumberedDecision {
  const mapped = {
    ...decision,
    ...mapNames<Reference, Reference>(decision, (name) => ({ ...name, iri: map(name?.iri) })),
  };
  return decision.passage
    ? { ...mapped, passage: { ...decision.passage, document: map(decision.passage.document) } }
    : mapped;
}

/** Minted IRIs are written without the base, so that the file serves a project with any base. */
const lineOf = (decision: UnnumberedDecision, base: string): string =>
  JSON.stringify(
    withIris(decision, (iri) => (isMinted(iri, base) ? iri.slice(base.length) : iri)),
    KEYS,
  );

/** The standing decisions as JSON Lines, oldest first, so that a new one only ever adds a line. */
export async function exportDecisions(project: Readable): Promise<string> {
  const graphs = await project.read();
  return (await readDecisions(graphs)).map((decision) => `${lineOf(decision, graphs.base)}\n`).join("");
}

function parseDecision(line: string, base: string): UnnumberedDecision {
  let parsed: UnnumberedDecision;
  try {
    parsed = JSON.parse(JSON.stringify(JSON.parse(line), KEYS)) ?? {};
  } catch (error) {
    throw new TagloomError("input", `This is not JSON: ${messageOf(error)}.`);
  }
  const decision = withIris(parsed, (iri) =>
    typeof iri === "string" && isMinted(base + iri, base) ? base + iri : iri,
  );
  requireWellFormed(decision);
  mapNames<Reference, void>(decision, ({ iri, label }) => {
    if (!isIri(iri ?? "") || typeof label !== "string")
      throw new TagloomError("input", 'Each concept and API needs an "iri" and a "label".');
  });
  if (Number.isNaN(Date.parse(decision.time))) throw new TagloomError("input", 'The "time" must be a date and a time.');
  if (Date.parse(decision.time) > Date.now() + CLOCK_SKEW_MS) {
    throw new TagloomError("input", 'The "time" is in the future, so it would outrank later decisions.');
  }
  return { ...decision, time: new Date(decision.time).toISOString(), reviewer: decision.reviewer?.toString() };
}

/** Adds the decisions of an exported file that the project lacks. They may come before the catalogue does. */
export async function importDecisions(project: Project, file: string): Promise<DecideReport> {
  const lines = (await readText(file)).split("\n");
  const places = lines.map((_, index) => `${displayName(file)}, line ${index + 1}`);
  return project.change(
    async (draft) => {
      const { base } = draft.graphs;
      const known = new Set((await readDecisions(draft.graphs)).map((decision) => lineOf(decision, base)));
      const found = atPlaces(lines, places, (line) => (line.trim() ? [parseDecision(line, base)] : [])).flat();
      return record(
        draft,
        found.filter((decision) => !known.has(lineOf(decision, base))),
        [],
      );
    },
    { creates: true },
  );
}
