// A static site's search. It is the server's own searcher, run in the visitor's browser.
import { pagerLinks, RESULTS_ON_A_PAGE, type SearchData } from "../../server/site/search-data.js";
import { Lineage } from "../../suggest/lineage.js";
import { buildSearchIndex } from "../../suggest/search/bm25.js";
import { Searcher } from "../../suggest/search/searcher.js";
import { count } from "../../text/count.js";

const SUMMARY_LENGTH = 200;

const root = new URL(/* @vite-ignore */ "../", import.meta.url);
const input = document.getElementById("query") as HTMLInputElement;
const [status, results, pager] = ["status", "results", "pager"].map((id) => document.getElementById(id) as HTMLElement);

function element(name: string, properties: object, ...children: Node[]): HTMLElement {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function card([path, id, name, description, concepts]: SearchData["apis"][number], { labels }: SearchData) {
  const summary = description.length > SUMMARY_LENGTH ? `${description.slice(0, SUMMARY_LENGTH)}…` : description;
  const link = element("a", { href: new URL(`${path}/`, root).href, textContent: name || id });
  const tags = element("small", { textContent: concepts.map((concept) => labels[concept][0]).join(" · ") });
  return element("li", {}, link, tags, element("p", { textContent: summary, dir: "auto" }));
}

function show(data: SearchData, searcher: Searcher, page: number): void {
  const q = input.value.trim();
  const found = q ? searcher.find(q, []).apis : [];
  const shown = found.slice((page - 1) * RESULTS_ON_A_PAGE, page * RESULTS_ON_A_PAGE);
  const addressOf = (to: number) => `?${new URLSearchParams({ q, page: `${to}` })}`;
  status.textContent = q && `${count(found.length, "API")} found.`;
  results.replaceChildren(...shown.map((api) => card(data.apis[api], data)));
  pager.replaceChildren(
    ...pagerLinks(page, Math.ceil(found.length / RESULTS_ON_A_PAGE)).map(({ text: textContent, to }) =>
      to ? element("a", { href: addressOf(to), textContent }) : element("span", { textContent }),
    ),
  );
  history.replaceState(null, "", q ? addressOf(page) : "./");
}

const asked = new URLSearchParams(location.search);
input.value = asked.get("q") ?? "";
status.textContent = "Loading…";
try {
  const data: SearchData = await (await fetch(new URL("assets/search.json", root))).json();
  const texts = data.apis.map(([, id, name, description]) => ({ id, name, description }));
  const lineage = new Lineage(
    data.above,
    data.apis.map(([, , , , concepts]) => concepts),
  );
  const searcher = new Searcher(buildSearchIndex(texts, data.stopStems), data.labels, lineage);
  input.addEventListener("input", () => show(data, searcher, 1));
  show(data, searcher, Math.max(1, Number.parseInt(asked.get("page") ?? "", 10) || 1));
} catch {
  status.textContent = "The search index could not be loaded.";
}
