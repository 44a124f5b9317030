import { Hono } from "hono";
import { z } from "zod";
import { checked } from "../../ranges.js";
import { skos } from "../../rdf/vocabulary.js";
import { limitedBody, parametersOf, parsedJson, type ServerEnv } from "../context.js";
import type { ActionThreads } from "./action-threads.js";

const MAX_BATCH = 1000;
const MAX_CANDIDATES = 100;
const MAX_TAG_LENGTH = 500;
const SUGGESTIONS = 10;

const TYPES = [{ id: skos("Concept"), name: "Concept" }];

const Batch = z
  .record(z.string(), z.object({ query: z.string().optional(), limit: z.int().min(0).optional() }))
  .refine((batch) => Object.keys(batch).length <= MAX_BATCH, `A batch may have ${MAX_BATCH} queries at most.`);

function manifest(base: string, title: string): object {
  return {
    versions: ["0.2"],
    name: `${title}: taxonomy`,
    identifierSpace: `${base}concept/`,
    schemaSpace: skos("Concept"),
    batchSize: MAX_BATCH,
    defaultTypes: TYPES,
    view: { url: `${base}resource?iri={{id}}` },
    suggest: { entity: { service_url: `${base}reconcile`, service_path: "/suggest" } },
  };
}

/** The Reconciliation Service API, version 0.2, by which OpenRefine matches a column to the taxonomy. */
export function reconciliationRoutes(threads: ActionThreads, title: string): Hono<ServerEnv> {
  return new Hono<ServerEnv>()
    .post("/reconcile", limitedBody)
    .on(["GET", "POST"], "/reconcile", async (context) => {
      const { req } = context;
      const view = await context.var.view();
      const posted = req.method === "POST" ? new URLSearchParams(await req.text()).get("queries") : null;
      const queries = posted ?? parametersOf(context).get("queries");
      if (queries === null && req.method !== "POST") return context.json(manifest(view.base, title));
      const batch = Object.entries(checked(Batch, parsedJson(queries ?? "", 'The parameter "queries"')));
      // One odd cell must not fail its whole batch: a text too long to be a tag just matches nothing.
      const requests = batch.map(([, { query = "", limit = 5 }]) => ({
        text: query.length > MAX_TAG_LENGTH ? "" : query,
        limit: Math.min(limit, MAX_CANDIDATES),
      }));
      const found = await threads.callWithShownIris(view, "matchConcepts", requests);
      const resultOf = (at: number) => ({ result: found[at].map((match) => ({ ...match, type: TYPES })) });
      return context.json(Object.fromEntries(batch.map(([key], at) => [key, resultOf(at)])));
    })
    .get("/reconcile/suggest", async (context) => {
      const text = (context.req.query("prefix") ?? "").slice(0, MAX_TAG_LENGTH);
      const cursor = checked(z.int().min(0), Number(context.req.query("cursor") ?? 0));
      const request = { text, limit: cursor + SUGGESTIONS, isPrefix: true };
      const [found] = await threads.callWithShownIris(await context.var.view(), "matchConcepts", [request]);
      return context.json({
        result: found.slice(cursor).map(({ id, name, description }) => ({ id, name, description })),
      });
    });
}
