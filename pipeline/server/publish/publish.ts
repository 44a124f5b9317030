import { resolve } from "node:path";
import { filterState, publicPart, publicWorkingView } from "../../actions/public-view.js";
import { messageOf, TagloomError } from "../../errors.js";
import { serialiseTriples } from "../../rdf/serialise.js";
import { tl } from "../../rdf/vocabulary.js";
import { DEFAULT_SETTINGS } from "../../store/default-settings.js";
import type { Readable } from "../../store/graphs.js";
import { normaliseBase } from "../../store/settings.js";
import { movedIri, moveTo, underBase } from "../rebase.js";
import { type Document, filesOf, overviewsOf, renderPage, resourceDocument } from "../site/documents.js";
import { formatsOf, layout, Place } from "../site/pages/layout.js";
import { pagedPath } from "../site/pages/parts.js";
import { pagedResources } from "../site/pages/resources.js";
import { missingPage, redirectPage, searchPage } from "../site/pages/tools.js";
import { isTaken } from "../site/paths.js";
import { Site } from "../site/site.js";
import { searchFiles, sitemapFiles } from "./finding-aids.js";
import { SiteFolder } from "./site-folder.js";

export interface PublishOptions {
  /** The folder to write. What an earlier `publish` wrote there is replaced. */
  out: string;
  /** The site's address. The default is the project's base, if one was chosen. The project is not changed. */
  base?: string;
  title?: string;
}

export interface PublishReport {
  folder: string;
  base: string;
  apis: number;
  hiddenApis: number;
  concepts: number;
  topics: number;
  files: number;
}

function* documentsOf(site: Site): Generator<[path: string, document: Document]> {
  yield* overviewsOf(site);
  for (const iri of pagedResources(site)) {
    const path = site.pathOf(iri);
    yield [path, resourceDocument(site, iri, path)];
    // The user's own IRIs under the base, such as terms/Travel, lead to their pages too.
    const own = iri.startsWith(site.base) ? iri.slice(site.base.length) : "";
    const isSafe = /^[\w-]{1,200}(?:\/[\w-]{1,200}){0,8}$/.test(own) && !isTaken(own.toLowerCase());
    if (own !== path && isSafe) yield [own, resourceDocument(site, iri, own)];
  }
}

/** Each page is a folder's index, which every static host serves at the address without an extension. */
const pageAddress = (path: string): string => path && `${path}/`;

async function writeSite(site: Site, folder: SiteFolder): Promise<void> {
  const listed: string[] = [];
  for (const [path, { pages, content, triples, movedTo }] of documentsOf(site)) {
    const statements = path ? triples?.() : undefined;
    if (statements)
      for (const format of formatsOf(site)) folder.write(`${path}.${format}`, serialiseTriples(statements, format));
    if (movedTo) {
      folder.write(`${path}/index.html`, redirectPage(new Place(site, path).page(movedTo)));
      continue;
    }
    listed.push(pageAddress(path));
    for (let page = 1; page <= pages; page++) {
      const paged = pagedPath(path, page);
      folder.write(
        `${pageAddress(paged)}index.html`,
        renderPage(site, paged, (place) => content(place, page)),
      );
    }
  }
  for (const [path, file] of filesOf(site)) {
    const content = file.content();
    if (typeof content === "string") folder.write(path, content);
    else await folder.stream(path, content);
  }
  const extras = [
    ["search/index.html", renderPage(site, "search", searchPage)],
    // A host shows this page at any depth, so its links start at the base.
    ["404.html", layout(new Place(site, "", site.base), missingPage())],
    [".well-known/void", serialiseTriples(site.index.describe(`${site.base}dataset`), "ttl")],
    // Without it, GitHub Pages leaves out every name that starts with a dot or an underscore.
    [".nojekyll", ""],
  ];
  for (const [path, text] of [...extras, ...sitemapFiles(site.base, listed)]) folder.write(path, text);
}

/** Writes the public view as a site that needs no server. */
export async function publish(project: Readable, { out, base: given, title }: PublishOptions): Promise<PublishReport> {
  const graphs = await project.read();
  if (given === undefined && graphs.base === DEFAULT_SETTINGS.base) {
    throw new TagloomError("usage", "Say where the site will be, as in: --base https://apis.example.org/");
  }
  if (!out) throw new TagloomError("usage", "--out must name a folder.");
  const base = normaliseBase(given ?? graphs.base);
  const [working, move] = [await publicWorkingView(graphs), await moveTo(graphs, base)];
  const shown = await underBase(publicPart(working), move);
  const site = await Site.of(shown, { title, isStatic: true });
  const { apis, concepts } = site.index;
  const sizes = { apis: apis.length, concepts: concepts.length, topics: site.index.ofType(tl("MergedTopic")).length };
  let folder: SiteFolder | undefined;
  try {
    folder = new SiteFolder(resolve(out));
    await writeSite(site, folder);
    const search = await searchFiles(working, (iri) => site.pathOf(movedIri(iri, move)));
    for (const [path, text] of search) folder.write(path, text);
    folder.commit();
    return {
      folder: folder.folder,
      base,
      ...sizes,
      hiddenApis: (await filterState(graphs)).apis.size,
      files: folder.files,
    };
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new TagloomError("input", `Could not write the site to ${out}: ${messageOf(error).split(",")[0]}`);
  } finally {
    folder?.discard();
  }
}
