import type { Query } from "sparqljs";
import { parseResults } from "../../http/results.js";
import { type AnswerFormat, isRdfFormat, RDF_FORMATS, RESULT_FORMATS } from "../../rdf/formats.js";
import { graphIri } from "../../rdf/vocabulary.js";
import type { GraphEntry } from "../folder/manifest.js";
import type { Graphs } from "../graphs.js";
import type { Dataset, Engine } from "../sparql/engine.js";
import { writeQuery } from "../sparql/syntax.js";
import { disjointParts, retractedGraphs, viewGraphs } from "../view.js";
import { type Connection, connect } from "./connection.js";
import { type Part, partOf, RemoteGraphs } from "./remote-graphs.js";
import { confinedQuery } from "./remote-query.js";
import { convertResults, convertTriples } from "./remote-results.js";

/** Stores return a triple once for each FROM graph that holds it, so the default graph is made of disjoint parts. */
const defaultParts = (entries: GraphEntry[], retracted: GraphEntry[]): Part[] =>
  disjointParts(entries).map((part) => partOf(part, retracted));

function allParts(graphs: Graphs): Part[] {
  const named = graphs.entries().filter(({ audience }) => audience === "named");
  return [...defaultParts(viewGraphs(graphs), retractedGraphs(graphs)), ...named.map((entry) => partOf([entry]))];
}

/** Keeps a project's graphs in a SPARQL 1.1 store, and answers its queries there. */
export class ExternalEngine implements Engine {
  #session?: Promise<{ connection: Connection; remote: RemoteGraphs }>;

  constructor(
    private readonly endpoint: string,
    private readonly projectId: string,
  ) {}

  async query(query: Query, dataset: Dataset, format: AnswerFormat): Promise<string> {
    const { connection, remote } = await this.#open();
    const merged = defaultParts(dataset.defaultGraphs, dataset.retracted);
    const named = dataset.namedGraphs.map((entry) => partOf([entry]));
    const remoteNames = new Map(named.map((part) => [graphIri(part.entries[0].name), remote.iriOf(part)]));
    const text = writeQuery(
      confinedQuery(
        query,
        merged.map((part) => remote.iriOf(part)),
        remoteNames,
      ),
    );
    await remote.ensure(dataset.graphs, [...merged, ...named]);
    if (!isRdfFormat(format))
      return convertResults(parseResults(await connection.queries.query(text, RESULT_FORMATS.json)), format);
    const { body } = await connection.queries.query(text, RDF_FORMATS.ttl);
    return convertTriples(body.toString(), format, this.endpoint);
  }

  async prepare(graphs: Graphs): Promise<void> {
    await (await this.#open()).remote.ensure(graphs, allParts(graphs));
  }

  async sweep(graphs: Graphs): Promise<void> {
    await (await this.#open()).remote.sweep(allParts(graphs));
  }

  close(): void {
    this.#session = undefined;
  }

  #open(): Promise<{ connection: Connection; remote: RemoteGraphs }> {
    this.#session ??= connect(this.endpoint).then(
      (connection) => ({ connection, remote: new RemoteGraphs(connection, `urn:tagloom:store:${this.projectId}:`) }),
      (error) => {
        this.close();
        throw error;
      },
    );
    return this.#session;
  }
}
