import { readFileSync } from "node:fs";
import { html } from "hono/html";
import { unique } from "../../collections.js";
import { packageFile } from "../../package-files.js";
import { dcat, dct } from "../../rdf/vocabulary.js";
import type { SearchRow } from "../site/search-script.js";
import type { Site } from "../site/site.js";

/** The most that the sitemap protocol allows in one file. */
const URLS_PER_SITEMAP = 50_000;

/** An API is found by the concepts above its own too, as it is on a server. */
function searchRow(site: Site, iri: string): SearchRow {
  const { index } = site;
  const [themes, keywords] = ["theme", "keyword"].map((term) => index.resources.get(iri)?.values(dcat(term)) ?? []);
  const labels = (concepts: string[]) => concepts.map((concept) => index.labelOf(concept));
  const above = labels(themes.flatMap((theme) => [...index.hierarchy.ancestors(theme)]));
  const tags = unique([...keywords, ...above]).join(" ");
  return [
    site.pathOf(iri),
    index.labelOf(iri),
    labels(themes).join(" · "),
    tags,
    index.value(iri, dct("description")) ?? "",
  ];
}

export function searchFiles(site: Site): [path: string, text: string][] {
  return [
    ["assets/search.json", JSON.stringify(site.index.apis.map((iri) => searchRow(site, iri)))],
    ["assets/search.js", readFileSync(packageFile("dist/server/site/search-script.js"), "utf8")],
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
