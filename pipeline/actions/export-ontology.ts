import { groupBy, unique } from "../collections.js";
import type { RdfFormat } from "../rdf/formats.js";
import { schemeIri } from "../rdf/iris.js";
import { serialiseTriples } from "../rdf/serialise.js";
import { formatTriple, isBlank, type Triple } from "../rdf/triple.js";
import { owl, RDF_TYPE, rdfs, skos, tl } from "../rdf/vocabulary.js";
import type { Graphs, Readable } from "../store/graphs.js";
import { schemeTriples } from "../taxonomy/scheme.js";
import { batchesOf } from "./export.js";

export interface OntologyExport {
  text: string;
  /** The triples by which it differs from the imported ontology, in N-Triples. */
  added: string[];
  removed: string[];
}

async function effective(graphs: Graphs, names: string[]): Promise<Triple[]> {
  const batches: Triple[][] = [];
  for await (const { triples } of batchesOf(graphs, graphs.entries(...names), "nt")) batches.push(triples);
  return batches.flat();
}

async function acceptedLinks(graphs: Graphs): Promise<Triple[]> {
  const resources = await graphs.resources("links");
  return [...resources.values()].flatMap((link): Triple | [] => {
    const [status, subject, relation, object] = ["status", "linkFrom", "relation", "target"].map(
      (name) => link.value(tl(name)) ?? "",
    );
    const isAgents = resources.get(subject)?.values(tl("unreviewedMatch")).includes(object);
    return status === "accepted" && !isAgents ? { subject, predicate: skos(`${relation}Match`), object } : [];
  });
}

/** What the ontology calls itself: its one scheme, or else its one OWL header. */
function ownName(ontology: Triple[]): string | undefined {
  const typed = (type: string) =>
    unique(
      ontology.flatMap(({ subject, predicate, object }) => (predicate === RDF_TYPE && object === type ? subject : [])),
    );
  return [skos("ConceptScheme"), owl("Ontology")].map(typed).find((all) => all.length === 1 && !isBlank(all[0]))?.[0];
}

/** The ontology with the title, publisher and licence of the settings in place of its own. */
function withImprint(ontology: Triple[], { settings, base }: Graphs): Triple[] {
  const own = ownName(ontology);
  const scheme = own ?? schemeIri(base);
  const imprint = schemeTriples(scheme, settings);
  if (imprint.length === 0) return ontology;
  const isReplaced = ({ subject, predicate }: Triple) =>
    subject === scheme && imprint.some((triple) => triple.subject === scheme && triple.predicate === predicate);
  const typing = own ? [] : [{ subject: scheme, predicate: RDF_TYPE, object: skos("ConceptScheme") }];
  return [...ontology.filter((triple) => !isReplaced(triple)), ...typing, ...imprint];
}

/** The ontology with the present groupings of its concepts. They claim no is-a, so they need no decision. */
async function withGroupings(ontology: Triple[], graphs: Graphs): Promise<Triple[]> {
  const isGrouping = ({ predicate }: Triple) => predicate === tl("groupedUnder");
  const described = new Set(ontology.map(({ subject }) => subject));
  const present = (await graphs.triples("taxonomy")).filter(isGrouping);
  return [
    ...ontology.filter((triple) => !isGrouping(triple)),
    ...present.filter(({ subject, object }) => described.has(subject) && described.has(object)),
  ];
}

/** The marks on those of the ontology's edges that an agent added. */
async function guessMarks(ontology: Triple[], graphs: Graphs): Promise<Triple[]> {
  const marks = (await graphs.triples("taxonomy")).filter(({ predicate }) => predicate === tl("unreviewedBroader"));
  const isEdge = ({ predicate }: Triple) => [skos("broader"), rdfs("subClassOf"), RDF_TYPE].includes(predicate);
  const edges = new Set(ontology.filter(isEdge).map(({ subject, object }) => `${subject} ${object}`));
  return marks.filter(({ subject, object }) => edges.has(`${subject} ${object}`));
}

const byLine = (triples: Triple[]): Map<string, Triple> =>
  new Map(triples.map((triple) => [`${formatTriple(triple)} .`, triple]));

/**
 * The imported ontology, whole, with the accepted changes and links. A project with no ontology gives its taxonomy as
 * SKOS.
 */
export async function exportOntology(project: Readable, format: RdfFormat = "ttl"): Promise<OntologyExport> {
  const graphs = await project.read();
  const write = (triples: Iterable<Triple>, prefixes?: Record<string, string>) =>
    serialiseTriples([...groupBy(triples, ({ subject }) => subject).values()].flat(), format, prefixes);
  const links = await acceptedLinks(graphs);
  const imported = graphs.entries("ontology");
  if (imported.length === 0) {
    const text = write([...(await effective(graphs, ["scheme", "concepts", "taxonomy"])), ...links]);
    return { text, added: [], removed: [] };
  }
  const amended = withImprint(await effective(graphs, ["ontology", "amendments"]), graphs);
  const before = byLine(await graphs.triples("ontology"));
  const after = byLine([...(await withGroupings(amended, graphs)), ...(await guessMarks(amended, graphs)), ...links]);
  const beyond = (these: typeof after, those: typeof after) => [...these.keys()].filter((line) => !those.has(line));
  const prefixes = Object.assign({}, ...imported.map(({ details }) => details?.prefixes));
  return { text: write(after.values(), prefixes), added: beyond(after, before), removed: beyond(before, after) };
}
