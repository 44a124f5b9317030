// This runs in the browser, on a static site. It is published as it is compiled, so it imports nothing.

/** An API's page, name, the labels of its concepts, its other tags, and its description. */
export type SearchRow = [path: string, name: string, concepts: string, tags: string, description: string];

const RESULTS_SHOWN = 50;
const SUMMARY_LENGTH = 200;

/** What a match counts for in the name, the concepts, the tags and the description. */
const WEIGHTS = [4, 3, 2, 1];

/** Lower case with no accents, and a space before each word, so that a word's start can be matched. */
const folded = (text: string): string =>
  ` ${text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}+#]+/gu, " ")}`;

const root = new URL("../", import.meta.url);
const [input, status, results] = ["query", "status", "results"].map((id) => document.getElementById(id)) as [
  HTMLInputElement,
  HTMLElement,
  HTMLElement,
];

function element(name: string, properties: object, ...children: Node[]): HTMLElement {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function card([path, name, concepts, , description]: SearchRow): HTMLElement {
  const summary = description.length > SUMMARY_LENGTH ? `${description.slice(0, SUMMARY_LENGTH)}…` : description;
  const link = element("a", { href: new URL(`${path}/`, root).href, textContent: name });
  return element("li", {}, link, element("small", { textContent: concepts }), element("p", { textContent: summary }));
}

function show(entries: { row: SearchRow; fields: string[] }[]): void {
  const words = folded(input.value).split(" ").filter(Boolean);
  // Scripts without spaces have no word starts to match.
  const needles = words.map((word) => (/^[a-z0-9]/.test(word) ? ` ${word}` : word));
  const found = entries.flatMap(({ row, fields }) => {
    const scores = needles.map((needle) =>
      fields.reduce((sum, field, at) => sum + (field.includes(needle) ? WEIGHTS[at] : 0), 0),
    );
    return scores.length && scores.every(Boolean) ? [{ row, score: scores.reduce((sum, score) => sum + score) }] : [];
  });
  found.sort((a, b) => b.score - a.score || a.row[1].length - b.row[1].length);
  const best = found.length > RESULTS_SHOWN ? `; the best ${RESULTS_SHOWN} are shown` : "";
  status.textContent = words.length ? `${found.length} ${found.length === 1 ? "API" : "APIs"} found${best}.` : "";
  results.replaceChildren(...found.slice(0, RESULTS_SHOWN).map(({ row }) => card(row)));
}

input.value = new URLSearchParams(location.search).get("q") ?? "";
status.textContent = "Loading…";
try {
  const rows: SearchRow[] = await (await fetch(new URL("assets/search.json", root))).json();
  const entries = rows.map((row) => ({ row, fields: row.slice(1).map(folded) }));
  input.addEventListener("input", () => show(entries));
  show(entries);
} catch {
  status.textContent = "The search index could not be loaded.";
}
