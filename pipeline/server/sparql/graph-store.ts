import { readFileSync } from "node:fs";
import { Hono } from "hono";
import { exportRdf } from "../../actions/export.js";
import { TagloomError } from "../../errors.js";
import { packageFile } from "../../package-files.js";
import { RDF_FORMATS } from "../../rdf/formats.js";
import { graphIri } from "../../rdf/vocabulary.js";
import { parametersOf, type ServerEnv, streamed } from "../context.js";
import { refusal } from "../failures.js";
import { negotiate, RDF_OFFERS, withCharset } from "../negotiation.js";
import { answerQuery } from "./protocol.js";
import type { QueryPools } from "./query-pool.js";

/** The reading side of the SPARQL 1.1 Graph Store HTTP Protocol, with graphs named indirectly. */
export function graphStoreRoutes(queries: QueryPools): Hono<ServerEnv> {
  return new Hono<ServerEnv>().all("/graph-store", async (context) => {
    if (!["GET", "HEAD"].includes(context.req.method)) {
      context.header("Allow", "GET, HEAD");
      throw refusal(405, "The graph store only reads.");
    }
    const parameters = parametersOf(context);
    const iri = parameters.get("graph");
    if (parameters.has("default") === (iri !== null)) throw refusal(400, "Ask for either ?default or ?graph=IRI.");
    const format = negotiate(context.req.header("accept"), RDF_OFFERS);
    const graphs = await (await context.var.view()).shown();
    if (iri !== null && !graphs.entries().some(({ name }) => graphIri(name) === iri)) {
      throw new TagloomError("not-found", "There is no such graph.");
    }
    if (format === "jsonld" || format === "rdf") {
      // These two are built whole in memory, which is a worker's job.
      const text = readFileSync(packageFile("queries/all-triples.rq"), "utf8");
      const dataset = iri === null ? undefined : { defaultGraphs: [iri], namedGraphs: [] };
      return answerQuery(context, queries, { text, dataset, formats: { triples: format } });
    }
    const pieces =
      iri === null
        ? exportRdf(graphs, { format })
        : exportRdf(graphs.variant({ keep: ({ name }) => graphIri(name) === iri }), { format, graphs: [iri] });
    return streamed(context, pieces, withCharset(RDF_FORMATS[format]));
  });
}
