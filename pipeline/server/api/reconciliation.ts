import querystring from "node:querystring";
import { Hono } from "hono";
import { z } from "zod";
import { commonest } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import { readConcepts } from "../../graphs/concepts.js";
import { checked } from "../../ranges.js";
import { skos } from "../../rdf/vocabulary.js";
import { limitedBody, parametersOf, parsedJson, type ServerEnv } from "../context.js";
import { movedIri } from "../rebase.js";
import { siteTitle } from "../site/about.js";
import { perView } from "../views.js";
import type { ActionThreads } from "./action-threads.js";

const MAX_BATCH = 1000;
const MAX_CANDIDATES = 100;
const MAX_TAG_LENGTH = 500;
const SUGGESTIONS = 10;

const TYPES = [{ id: skos("Concept"), name: "Concept" }];

const Batch = z
  .record(z.string(), z.object({ query: z.string().optional(), limit: z.int().min(0).optional() }))
  .refine((batch) => Object.keys(batch).length <= MAX_BATCH, `A batch may have ${MAX_BATCH} queries at most.`);

/** An id is relative to the identifier space, which is the imported ontology's if there is one. */
const identifiersOf = perView(async ({ working, base, move }) => {
  const { all, successors } = await readConcepts(working);
  const curated = all.flatMap(({ iri, origin }) => (origin === "ontology" ? iri.replace(/[^/#:]*$/, "") : []));
  const space = commonest(curated) ?? `${base}concept/`;
  // OpenRefine puts an id in the view's address as it is, where these characters would end or change it.
  const idOf = (iri: string) =>
    ((iri.startsWith(space) && iri.slice(space.length)) || iri).replace(/[#&+$]/g, encodeURIComponent);
  const iris = [...all.map(({ iri }) => iri), ...successors.keys()].map((iri) => movedIri(iri, move));
  return { space, idOf, iris: new Map(iris.map((iri) => [idOf(iri), iri])) };
});

function manifest(base: string, identifierSpace: string, title: string): object {
  return {
    versions: ["0.2"],
    name: `${title}: taxonomy`,
    identifierSpace,
    schemaSpace: skos("Concept"),
    batchSize: MAX_BATCH,
    defaultTypes: TYPES,
    // OpenRefine encodes the whole address.
    view: { url: `${querystring.unescape(base)}reconcile/view?id={{id}}` },
    suggest: { entity: { service_url: `${base}reconcile`, service_path: "/suggest" } },
  };
}

/** The Reconciliation Service API, version 0.2, by which OpenRefine matches a column to the taxonomy. */
export function reconciliationRoutes(threads: ActionThreads, title?: string): Hono<ServerEnv> {
  return new Hono<ServerEnv>()
    .post("/reconcile", limitedBody)
    .on(["GET", "POST"], "/reconcile", async (context) => {
      const { req } = context;
      const view = await context.var.view();
      const { space, idOf } = await identifiersOf(view);
      const posted = req.method === "POST" ? new URLSearchParams(await req.text()).get("queries") : null;
      const queries = posted ?? parametersOf(context).get("queries");
      if (queries === null && req.method !== "POST")
        return context.json(manifest(view.base, space, siteTitle(view.working, title)));
      const batch = Object.entries(checked(Batch, parsedJson(queries ?? "", 'The parameter "queries"')));
      // One odd cell must not fail its whole batch: a text too long to be a tag just matches nothing.
      const requests = batch.map(([, { query = "", limit = 5 }]) => ({
        text: query.length > MAX_TAG_LENGTH ? "" : query,
        limit: Math.min(limit, MAX_CANDIDATES),
      }));
      const found = await threads.callWithShownIris(view, "matchConcepts", requests);
      const resultOf = (at: number) => ({
        result: found[at].map((match) => ({ ...match, id: idOf(match.id), type: TYPES })),
      });
      return context.json(Object.fromEntries(batch.map(([key], at) => [key, resultOf(at)])));
    })
    .get("/reconcile/suggest", async (context) => {
      const text = (context.req.query("prefix") ?? "").slice(0, MAX_TAG_LENGTH);
      const cursor = checked(z.int().min(0), Number(context.req.query("cursor") ?? 0));
      const request = { text, limit: cursor + SUGGESTIONS, isPrefix: true };
      const view = await context.var.view();
      const { idOf } = await identifiersOf(view);
      const [found] = await threads.callWithShownIris(view, "matchConcepts", [request]);
      return context.json({
        result: found.slice(cursor).map(({ id, name, description }) => ({ id: idOf(id), name, description })),
      });
    })
    .get("/reconcile/view", async (context) => {
      const iri = (await identifiersOf(await context.var.view())).iris.get(context.req.query("id") ?? "");
      if (!iri) throw new TagloomError("not-found", "No concept has that id.");
      return context.redirect(`../resource?iri=${encodeURIComponent(iri)}`, 303);
    });
}
