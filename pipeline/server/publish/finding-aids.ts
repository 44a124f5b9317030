import { readFileSync } from "node:fs";
import { packageFile } from "../../package-files.js";
import type { Graphs } from "../../store/graphs.js";
import { foreignStopStems } from "../../suggest/text/stop-stems.js";
import { readLineage, readTaggedCatalogue } from "../../trained/tagged-catalogue.js";
import { html } from "../site/pages/html.js";
import type { SearchData } from "../site/search-data.js";

/** The most that the sitemap protocol allows in one file. */
const URLS_PER_SITEMAP = 50_000;

/** `working` is the public's working view, and `pathOf` gives the page of an API in it. */
export async function searchFiles(working: Graphs, pathOf: (iri: string) => string): Promise<[string, string][]> {
  const [{ apis, tagging }, { above }] = await Promise.all([
    readTaggedCatalogue(working),
    readLineage(working, "tree"),
  ]);
  const data: SearchData = {
    apis: apis.map(({ iri, id, name = "", description }, at) => [pathOf(iri), id, name, description, tagging.tags[at]]),
    labels: tagging.labels,
    above,
    stopStems: foreignStopStems(apis),
  };
  const [script, licences] = ["search.js", "licenses.md"].map((name) =>
    readFileSync(packageFile(`dist/web/site/${name}`), "utf8"),
  );
  return [
    ["assets/search.json", JSON.stringify(data)],
    ["assets/search.js", script],
    ["assets/search.licenses.txt", licences],
  ];
}

function sitemap(list: string, item: string, base: string, paths: string[]): string {
  const items = paths.map((path) => `<${item}><loc>${html`${new URL(path, base).href}`}</loc></${item}>\n`).join("");
  return `<?xml version="1.0" encoding="UTF-8"?>\n<${list} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${items}</${list}>\n`;
}

export function sitemapFiles(base: string, pages: string[]): [path: string, text: string][] {
  const parts: [string, string][] = [];
  for (let start = 0; start < pages.length; start += URLS_PER_SITEMAP) {
    const text = sitemap("urlset", "url", base, pages.slice(start, start + URLS_PER_SITEMAP));
    parts.push([`sitemap.${parts.length + 1}.xml`, text]);
  }
  if (parts.length === 1) return [["sitemap.xml", parts[0][1]]];
  return [
    [
      "sitemap.xml",
      sitemap(
        "sitemapindex",
        "sitemap",
        base,
        parts.map(([path]) => path),
      ),
    ],
    ...parts,
  ];
}
