import { groupBy } from "../../collections.js";
import type { Decision } from "../../decisions/decision.js";
import { readApis } from "../../graphs/apis.js";
import { readConcepts } from "../../graphs/concepts.js";
import { readSpellings } from "../../graphs/spellings.js";
import { GraphWriter } from "../../rdf/graph-writer.js";
import { isBlank, parseLines, type Triple } from "../../rdf/triple.js";
import { RDF_TYPE, tl } from "../../rdf/vocabulary.js";
import type { Draft } from "../../store/draft.js";
import { covers, type Graphs } from "../../store/graphs.js";
import { effectiveTriples } from "../../store/view.js";
import { withoutSecretLabels } from "./secret-labels.js";
import { secretIris, shownDecisions } from "./secrets.js";

/** A link's reason may quote the words and spellings of any API. */
const LINK_REASON = tl("linkReason");

/** Adds the nodes of an ontology that exist only for a secret concept, such as its label nodes and restrictions. */
async function addDependents(graphs: Graphs, secret: Set<string>): Promise<void> {
  const [triples, concepts] = await Promise.all([graphs.triples("ontology"), readConcepts(graphs)]);
  const links = triples.filter(({ literal, predicate }) => !literal && predicate !== RDF_TYPE);
  const [bySubject, byObject] = [groupBy(links, ({ subject }) => subject), groupBy(links, ({ object }) => object)];
  const subjects = new Set(triples.map(({ subject }) => subject));
  for (const node of secret) {
    for (const { subject } of byObject.get(node) ?? []) if (isBlank(subject)) secret.add(subject);
    for (const { object } of bySubject.get(node) ?? []) {
      if (!subjects.has(object) || concepts.get(object)) continue;
      if (byObject.get(object)?.every(({ subject }) => secret.has(subject))) secret.add(object);
    }
  }
}

/**
 * Makes the draft's graphs what they would be if the hidden APIs and concepts of `graphs` had never been there, and gives
 * the decisions that are left.
 */
export async function takeOut(draft: Draft, graphs: Graphs, hidden: Set<string>): Promise<Decision[]> {
  const secret = await secretIris(graphs, hidden);
  const publicForm = await withoutSecretLabels(graphs, secret);
  await addDependents(graphs, secret);
  const key = [...secret].join(" ");
  const isShown = ({ subject, predicate, object, literal }: Triple) =>
    !secret.has(subject) && (literal || !secret.has(object)) && predicate !== LINK_REASON;
  // The tree steps over a concept that is gone, and needs its place to find its children another.
  for (const entry of draft.graphs.entries().filter(({ name }) => name !== "places")) {
    const isOntology = covers("ontology", entry.name);
    const tagged = isOntology ? ["catalogue", "concepts", "register"] : [];
    const inputs = { reads: [entry.name, "retracted:tags", ...tagged], key };
    const writer = await graphs.remember(`filtered:${entry.name}`, inputs, async (own) => {
      const filtered = new GraphWriter(entry.name);
      // A tag that was taken off its API must not keep a concept public.
      for await (const text of effectiveTriples(own, [entry], own.entries("retracted:tags"))) {
        parseLines(text, (triple) => {
          const shown = isShown(triple) && (isOntology ? publicForm(triple) : triple);
          if (shown) filtered.add(shown);
        });
      }
      return filtered;
    });
    await draft.put(writer, entry.audience);
  }
  const shownTags = new Set((await readApis(draft.graphs)).flatMap(({ tags }) => tags));

  // The decision that dropped a tag may be a secret one. One that is shown needs the tag, to pass its children up.
  const shown = await shownDecisions(graphs, secret, shownTags);
  const drops = shown.flatMap((each) =>
    each.type === "concept" && each.verdict === "reject" && !each.agent ? each : [],
  );
  const droppedOpenly = new Set(drops.map(({ concept }) => concept.iri));
  const [concepts, { groups }] = await Promise.all([readConcepts(graphs), readSpellings(graphs)]);
  const dropped = groups.flatMap(({ iri, spellings }) =>
    droppedOpenly.has(iri) || spellings.some((tag) => concepts.ofTag(tag)) ? [] : spellings,
  );
  draft.setSettings({ ...graphs.settings, hide: undefined, ignoreTags: [...graphs.settings.ignoreTags, ...dropped] });
  return shown;
}
