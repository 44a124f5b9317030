import { Hono } from "hono";
import { type RdfFormat, RESULT_FORMATS, type ResultFormat, shortFormatName } from "../../rdf/formats.js";
import { limitedBody, mediaTypeOf, parametersOf, type ServerContext, type ServerEnv } from "../context.js";
import { refusal } from "../failures.js";
import { type Offers, offersOf, preferred, RDF_OFFERS, withCharset } from "../negotiation.js";
import type { QueryPools } from "./query-pool.js";
import type { QueryRequest } from "./worker.js";

const TABLE_OFFERS: Offers<ResultFormat> = [
  ...offersOf(RESULT_FORMATS),
  ["application/json", "json"],
  ["application/xml", "xml"],
  ["text/xml", "xml"],
];

const FORM = "application/x-www-form-urlencoded";
const DIRECT = "application/sparql-query";

const updateRefusal = (): Error => refusal(403, "Updates are refused: this endpoint only reads.");

async function bodyText(context: ServerContext): Promise<string> {
  const charset = /;\s*charset="?([^";\s]*)/i.exec(context.req.header("content-type") ?? "")?.[1] ?? "utf-8";
  if (!/^utf-?8$/i.test(charset)) throw refusal(415, "A query must be in UTF-8.");
  const bytes = await context.req.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw refusal(400, "A query must be in UTF-8.");
  }
}

/** The protocol's parameters, from the URL and from either kind of POST. */
async function protocolParameters(context: ServerContext): Promise<URLSearchParams> {
  const parameters = parametersOf(context);
  if (context.req.method !== "POST") return parameters;
  const mediaType = mediaTypeOf(context);
  if (mediaType === "application/sparql-update") throw updateRefusal();
  if (mediaType !== FORM && mediaType !== DIRECT) throw refusal(415, `POST a query as ${FORM} or ${DIRECT}.`);
  const text = await bodyText(context);
  return new URLSearchParams([...parameters, ...(mediaType === FORM ? new URLSearchParams(text) : [["query", text]])]);
}

/** A `format` parameter, for links and for clients that cannot set a header, outranks Accept where it applies. */
function formatsOf(accept: string | undefined, asked: string | null): QueryRequest["formats"] {
  const choose = <Format extends ResultFormat | RdfFormat>(offers: Offers<Format>) => {
    const named =
      asked && offers.find(([mediaType, format]) => mediaType === asked || format === shortFormatName(asked));
    return named ? named[1] : preferred(accept, offers);
  };
  return { table: choose(TABLE_OFFERS), triples: choose(RDF_OFFERS) };
}

function requestOf(parameters: URLSearchParams, accept: string | undefined): QueryRequest {
  if (parameters.has("update")) throw updateRefusal();
  const texts = parameters.getAll("query");
  if (texts.length !== 1) throw refusal(400, "A request must have exactly one query.");
  const [defaultGraphs, namedGraphs] = ["default", "named"].map((kind) =>
    parameters.getAll(`${kind}-graph-uri`).filter(Boolean),
  );
  const dataset = defaultGraphs.length + namedGraphs.length ? { defaultGraphs, namedGraphs } : undefined;
  return { text: texts[0], dataset, formats: formatsOf(accept, parameters.get("format")) };
}

export async function answerQuery(
  context: ServerContext,
  queries: QueryPools,
  request: QueryRequest,
): Promise<Response> {
  const { outgoing } = context.env;
  const view = await context.var.view();
  const answer = await queries[view.viewer].answer(view, request, () => outgoing.destroyed);
  if ("offered" in answer) throw refusal(406, `For this query, accept one of: ${answer.offered.join(", ")}.`);
  return context.body(answer.body, 200, { "Content-Type": withCharset(answer.mediaType) });
}

/** The query side of the SPARQL 1.1 Protocol. A bare GET goes on to the endpoint's page and service description. */
export function protocolRoutes(queries: QueryPools): Hono<ServerEnv> {
  const app = new Hono<ServerEnv>();
  app.post("/sparql", limitedBody);
  app.all("/sparql", async (context, next) => {
    const { method } = context.req;
    if (!["GET", "HEAD", "POST"].includes(method)) {
      context.header("Allow", "GET, HEAD, POST");
      throw refusal(405, "Send a query by GET or POST.");
    }
    const parameters = await protocolParameters(context);
    if (method !== "POST" && parameters.size === 0) return next();
    return answerQuery(context, queries, requestOf(parameters, context.req.header("accept")));
  });
  return app;
}
