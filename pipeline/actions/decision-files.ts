import { z } from "zod";
import { displayName, readText } from "../catalogue/input-files.js";
import { unique } from "../collections.js";
import { type LoggedRuling, mapNames, type Reference } from "../decisions/decision.js";
import { LOGGED_RULING } from "../decisions/schema.js";
import { messageOf, TagloomError } from "../errors.js";
import { readConcepts } from "../graphs/concepts.js";
import { appendDecisions, nextSequence, readDecisions } from "../graphs/decisions.js";
import { checked } from "../ranges.js";
import { isMinted } from "../rdf/iris.js";
import { refreshView } from "../stages/runner/runner.js";
import type { Readable } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import { atPlaces, type DecideReport } from "./batch.js";
import { decisions } from "./decisions.js";

const CLOCK_SKEW_MS = 24 * 60 * 60_000;

/** The order of a line's keys, which also says what a file may hold. */
const KEYS =
  `verdict type child parent api concept into other label text language target kind relation move inPlace preferred passage
  document quote start iri id invented time reviewer agent`.split(/\s+/);

function withIris(ruling: LoggedRuling, map: (iri: string) => string): object {
  const { passage } = ruling;
  const mapped = mapNames(ruling, (name: Reference) => ({ ...name, iri: map(name.iri) }));
  return { ...mapped, id: undefined, passage: passage && { ...passage, document: map(passage.document) } };
}

/** Minted IRIs are written without the base, so that the file serves a project with any base. */
const lineOf = (decision: LoggedRuling, base: string): string =>
  JSON.stringify(
    withIris(decision, (iri) => (isMinted(iri, base) ? iri.slice(base.length) : iri)),
    KEYS,
  );

/** The ignored tags are a setting, but without them the same sources and decisions give other concepts. */
const IGNORED_TAGS = z.object({ ignoreTags: z.array(z.string()) });

/** The ignored tags and the standing decisions as JSON Lines, oldest first, so that a new one only ever adds a line. */
export async function exportDecisions(project: Readable): Promise<string> {
  const graphs = await project.read();
  const { ignoreTags } = graphs.settings;
  const lines = (await readDecisions(graphs)).map((decision) => `${lineOf(decision, graphs.base)}\n`);
  return (ignoreTags.length ? `${JSON.stringify({ ignoreTags })}\n` : "") + lines.join("");
}

function parseLine(line: string, base: string): LoggedRuling | z.infer<typeof IGNORED_TAGS> {
  const rebased = (key: string, value: unknown) =>
    (key === "iri" || key === "document") && isMinted(base + value, base) ? base + value : value;
  let parsed: object;
  try {
    parsed = JSON.parse(JSON.stringify({ ...JSON.parse(line), id: undefined }, [...KEYS, "ignoreTags"]), rebased);
  } catch (error) {
    throw new TagloomError("input", `This is not JSON: ${messageOf(error)}.`);
  }
  if ("ignoreTags" in parsed) return checked(IGNORED_TAGS, parsed);
  const decision = checked(LOGGED_RULING, parsed);
  if (Date.parse(decision.time) > Date.now() + CLOCK_SKEW_MS) {
    throw new TagloomError("input", 'The "time" is in the future, so it would outrank later decisions.');
  }
  return { ...decision, time: new Date(decision.time).toISOString() };
}

/** Adds the decisions of an exported file that the project lacks. They may come before the catalogue does. */
export async function importDecisions(project: Project, file: string): Promise<DecideReport> {
  const lines = (await readText(file)).split("\n");
  const places = lines.map((_, index) => `${displayName(file)}, line ${index + 1}`);
  return project.change(
    async (draft) => {
      const { base } = draft.graphs;
      const known = new Set((await readDecisions(draft.graphs)).map((decision) => lineOf(decision, base)));
      const read = atPlaces(lines, places, (line) => (line.trim() ? [parseLine(line, base)] : [])).flat();
      const found = read.flatMap((each) => ("ignoreTags" in each ? [] : each));
      const { settings } = draft.graphs;
      const ignoreTags = [settings, ...read].flatMap((each) => ("ignoreTags" in each ? each.ignoreTags : []));
      draft.setSettings({ ...settings, ignoreTags: unique(ignoreTags) });
      const [before, first] = [await readConcepts(draft.graphs), await nextSequence(draft.graphs)];
      const batch = `${first}`;
      const fresh = found.filter((decision) => !known.has(lineOf(decision, base)));
      await appendDecisions(
        draft,
        fresh.map((decision, index) => ({ ...decision, id: `${first + index}`, batch })),
      );
      await refreshView(draft);
      const recorded = (await decisions(draft)).filter((row) => row.batch === batch);
      const created = (await readConcepts(draft.graphs)).all.filter(({ iri }) => before.get(iri)?.iri !== iri);
      const warnings = recorded
        .filter(({ orphaned }) => orphaned)
        .map(({ summary }) => `No source has the subject of "${summary}". The decision applies when one does.`);
      return { recorded, batch: recorded[0]?.batch, created: created.map(({ label }) => label), warnings };
    },
    { creates: true },
  );
}
