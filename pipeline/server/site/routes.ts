import { Hono } from "hono";
import { filterState } from "../../actions/public-view.js";
import { TagloomError } from "../../errors.js";
import { checked, wholeNumber } from "../../ranges.js";
import { isRdfFormat, RDF_FORMATS, type RdfFormat } from "../../rdf/formats.js";
import { serialiseTriples } from "../../rdf/serialise.js";
import type { ActionThreads } from "../api/action-threads.js";
import { type ServerContext, type ServerEnv, streamed } from "../context.js";
import { negotiate, type Offers, preferred, RDF_OFFERS, withCharset } from "../negotiation.js";
import { movedIri } from "../rebase.js";
import { perView } from "../views.js";
import { API_CATALOG_PATH } from "./api-catalog.js";
import { type Document, filesOf, overviewsOf, renderPage, resourceDocument } from "./documents.js";
import { CONTENT_SECURITY_POLICY } from "./pages/layout.js";
import { missingPage, type SearchPageResults, searchPage } from "./pages/tools.js";
import { rootOf } from "./paths.js";
import { RESULTS_ON_A_PAGE } from "./search-data.js";
import { Site } from "./site.js";

type Form = RdfFormat | "html";

/** A browser asks for HTML by name. A client that takes anything is a program, except at the home page. */
const FORMS: Offers<Form> = [...RDF_OFFERS, ["text/html", "html"], ["application/xhtml+xml", "html"]];
const ONLY_HTML: Offers<Form> = [["text/html", "html"]];

const ALIASES = new Map([
  ["about", ""],
  [".well-known/void", "dataset"],
]);

/** A text this long is kept while the view lasts, since writing it again would hold up other clients. */
const KEPT_FROM_LENGTH = 100_000;

export const wantsHtml = ({ req }: ServerContext): boolean => preferred(req.header("accept"), FORMS) === "html";

function htmlResponse(context: ServerContext, page: string, status: 200 | 404 = 200): Response {
  context.header("Content-Security-Policy", `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`);
  return context.html(page, status);
}

/** A site, as a server answers for it. */
class ServedSite {
  readonly #overviews: Map<string, Document>;
  readonly #files: ReturnType<typeof filesOf>;
  readonly #kept = new Map<string, string>();

  constructor(readonly site: Site) {
    this.#overviews = overviewsOf(site);
    this.#files = filesOf(site);
  }

  async answer(context: ServerContext): Promise<Response> {
    const requested = context.req.path.slice(1);
    const file = this.#files.get(requested);
    if (file) {
      const content = this.#keep(requested, this.#kept.get(requested) ?? file.content());
      if (requested === API_CATALOG_PATH) this.#linkCatalog(context);
      if (typeof content !== "string") return streamed(context, content, file.mediaType);
      return context.body(content, 200, { "Content-Type": file.mediaType });
    }
    const [, page = "1", named, extension] = /^(?:page\/([1-9]\d*)\/)?(.*?)(?:\.(ttl|nt|nq|trig|jsonld|rdf))?$/s.exec(
      requested,
    ) as RegExpExecArray;
    const path = ALIASES.get(named) ?? named;
    const document = this.#documentAt(path);
    if (!document || Number(page) > document.pages || (extension && !document.triples)) return this.#missing(context);
    if (document.movedTo) {
      return context.redirect(rootOf(context.req.path) + document.movedTo + (extension ? `.${extension}` : ""), 301);
    }
    if (path === "") this.#linkCatalog(context);
    const offers = !document.triples ? ONLY_HTML : path === "" ? [...ONLY_HTML, ...FORMS] : FORMS;
    const form = extension && isRdfFormat(extension) ? extension : negotiate(context.req.header("accept"), offers);
    const key = `${form} ${requested}`;
    if (form === "html") {
      const render = () => renderPage(this.site, requested, (place) => document.content(place, Number(page)));
      return htmlResponse(context, this.#keep(key, this.#kept.get(key) ?? render()));
    }
    const text = this.#keep(key, this.#kept.get(key) ?? serialiseTriples(document.triples?.() ?? [], form));
    return context.body(text, 200, { "Content-Type": withCharset(RDF_FORMATS[form]) });
  }

  #keep<Content>(key: string, content: Content): Content {
    if (typeof content === "string" && content.length >= KEPT_FROM_LENGTH) this.#kept.set(key, content);
    return content;
  }

  #documentAt(path: string): Document | undefined {
    const iri = this.site.iriAt(path);
    return this.#overviews.get(path) ?? (iri === undefined ? undefined : resourceDocument(this.site, iri, path));
  }

  #linkCatalog(context: ServerContext): void {
    context.header("Link", `<${new URL(API_CATALOG_PATH, this.site.base).href}>; rel="api-catalog"`);
  }

  #missing(context: ServerContext): Response {
    const path = context.req.path.slice(1);
    const withoutSlash = path.slice(0, -1);
    if (path.endsWith("/") && this.#documentAt(withoutSlash))
      return context.redirect(rootOf(context.req.path) + withoutSlash, 301);
    if (!wantsHtml(context)) throw new TagloomError("not-found", "There is nothing at this address.");
    return htmlResponse(context, renderPage(this.site, path, missingPage), 404);
  }
}

async function find(context: ServerContext, threads: ActionThreads): Promise<SearchPageResults> {
  const query = context.req.query("q")?.trim() ?? "";
  const page = checked(wholeNumber(), Number(context.req.query("page") ?? 1), "The page");
  if (!query) return { query, page, total: 0, apis: [] };
  const asked = { q: query, top: RESULTS_ON_A_PAGE, offset: (page - 1) * RESULTS_ON_A_PAGE };
  const { total, results } = await threads.callWithShownIris(await context.var.view(), "search", asked);
  return { query, page, total, apis: results.map(({ iri }) => iri) };
}

/** Pages, RDF and dumps. It answers every path, so it is mounted last. */
export function siteRoutes(threads: ActionThreads, title?: string): Hono<ServerEnv> {
  const servedFor = perView(async (view) => {
    const filter = view.viewer === "owner" ? await filterState(view.working) : undefined;
    if (filter) filter.apis = new Set([...filter.apis].map((iri) => movedIri(iri, view.move)));
    return new ServedSite(await Site.of(await view.shown(), { title, isStatic: false, filter }));
  });
  const served = async (context: ServerContext) => servedFor(await context.var.view());
  return new Hono<ServerEnv>()
    .get("/search", async (context) => {
      const [{ site }, found] = await Promise.all([served(context), find(context, threads)]);
      return htmlResponse(
        context,
        renderPage(site, "search", (place) => searchPage(place, found)),
      );
    })
    .get("/resource", async (context) => {
      const view = await context.var.view();
      const { site } = await servedFor(view);
      const iri = movedIri(context.req.query("iri") ?? "", view.move);
      if (!site.index.resources.has(iri)) throw new TagloomError("not-found", "Nothing is known about that IRI.");
      return context.redirect(`./${site.pathOf(iri)}`, 303);
    })
    .get("*", async (context) => (await served(context)).answer(context));
}
