import { unique } from "../collections.js";
import { TagloomError } from "../errors.js";
import { readConcepts } from "../graphs/concepts.js";
import { parseWebAddress, shownAddress } from "../http/addresses.js";
import type { RequestPolicy } from "../http/http.js";
import { GraphWriter } from "../rdf/graph-writer.js";
import { formatTriple, type Triple } from "../rdf/triple.js";
import { graphIri, RDF_TYPE, rdfs, tl, voidTerm } from "../rdf/vocabulary.js";
import { runStages } from "../stages/runner/runner.js";
import type { Draft } from "../store/draft.js";
import type { Project } from "../store/project.js";
import { type LinkEntry, links } from "./links.js";
import { sourceName } from "./sources.js";

export interface LinkOptions extends Pick<RequestPolicy, "timeoutMs" | "retries" | "fetch"> {
  /** A SPARQL endpoint that holds DBpedia. It is sent the concepts' labels, and its answers are kept. */
  endpoint?: string;
  /** Asks the endpoint again about the labels that it has already answered for. */
  refresh?: boolean;
}

export interface LinkReport {
  concepts: number;
  /** How many spellings the endpoint was asked about. */
  asked?: number;
  links: LinkEntry[];
}

interface Answers {
  graph: string;
  asked: string[];
  triples: Triple[];
}

const ASKED = tl("askedLabel");

/** An endpoint that is being reloaded answers without error, and what it once said must not be lost to that. */
function requireMostPages(before: Triple[], { graph, asked, triples }: Answers, address: string): void {
  const titles = new Set(asked);
  const pagesIn = (all: Triple[]): string[] =>
    unique(
      all
        .filter(({ predicate, object }) => predicate === rdfs("label") && titles.has(object))
        .map(({ subject }) => subject),
    );
  const [known, found] = [before, triples].map((all) => pagesIn(all).length);
  if (2 * found >= known) return;
  throw new TagloomError(
    "remote",
    `${address} now has ${found} of the ${known} pages that it gave before, so its old answers are kept. ` +
      `To drop them, remove the source ${graph}.`,
  );
}

async function askEndpoint(project: Project, endpoint: string, options: LinkOptions): Promise<Answers> {
  const [{ namesOf }, { fetchExcerpt, titlesToAsk }, { SparqlClient }] = await Promise.all([
    import("../linking/names.js"),
    import("../graphs/link-sources/endpoint.js"),
    import("../http/sparql-client.js"),
  ]);
  const url = parseWebAddress(endpoint);
  const graph = `dbpedia:${sourceName(url.host + url.pathname)}`;
  const graphs = await project.read();
  const answered = new Set(options.refresh ? [] : (await graphs.resources(graph)).get(graphIri(graph))?.values(ASKED));
  const names = (await readConcepts(graphs)).all.flatMap(({ label, altLabels }) =>
    namesOf({ label, aliases: altLabels }),
  );
  const asked = titlesToAsk(names).filter((title) => !answered.has(title));
  if (asked.length > 0) project.options.onProgress?.(`Asking ${shownAddress(url)}`);
  const triples = await fetchExcerpt(new SparqlClient(endpoint, options), asked);
  if (options.refresh) requireMostPages(await graphs.triples(graph), { graph, asked, triples }, shownAddress(url));
  return { graph, asked, triples };
}

/** The answers become a source. It lists what was asked, so that a label with no page is not asked about twice. */
async function keep(draft: Draft, { graph, asked, triples }: Answers, refresh = false): Promise<void> {
  const subject = graphIri(graph);
  const all = [
    { subject, predicate: RDF_TYPE, object: voidTerm("Dataset") },
    ...(refresh ? [] : await draft.graphs.triples(graph)),
    ...asked.map((object) => ({ subject, predicate: ASKED, object, literal: true })),
    ...triples,
  ];
  const byText = new Map(all.map((triple) => [formatTriple(triple), triple]));
  const sorted = [...byText.keys()].sort();
  await draft.put(new GraphWriter(graph).addAll(sorted.flatMap((text) => byText.get(text) ?? [])), "named");
}

/** Brings the links up to date. It goes online only when given an endpoint, and a failure there changes nothing. */
export async function link(project: Project, options: LinkOptions = {}): Promise<LinkReport> {
  const concepts = (await readConcepts(await project.read())).all.length;
  if (concepts === 0) {
    throw new TagloomError("usage", "There are no concepts to link. Import a tagged catalogue or an ontology first.");
  }
  const answers = options.endpoint === undefined ? undefined : await askEndpoint(project, options.endpoint, options);
  return project.change(async (draft) => {
    // An endpoint that knows no label at all may be empty or still loading, so it is asked again next time.
    if (answers?.triples.length) await keep(draft, answers, options.refresh);
    await runStages(draft, ["links"]);
    return { concepts, asked: answers?.asked.length, links: await links(draft) };
  });
}
