// A small model-written world in the shape of DBpedia's dumps, and a catalogue whose tags are ambiguous in it.

export const DBR = "http://dbpedia.org/resource/";
const DBO = "http://dbpedia.org/ontology/";
const RDFS = "http://www.w3.org/2000/01/rdf-schema#";

export const resource = (title) => DBR + title.replaceAll(" ", "_");

/** N-Triples for one page. */
export function page(title, { about, redirect, senses = [], categories = [], type } = {}) {
  const links = [
    ...(redirect ? [[`${DBO}wikiPageRedirects`, resource(redirect)]] : []),
    ...senses.map((sense) => [`${DBO}wikiPageDisambiguates`, resource(sense)]),
    ...categories.map((name) => ["http://purl.org/dc/terms/subject", resource(`Category:${name}`)]),
    ...(type ? [["http://www.w3.org/1999/02/22-rdf-syntax-ns#type", DBO + type]] : []),
  ];
  return [
    `<${RDFS}label> ${JSON.stringify(title)}@en`,
    ...(about ? [`<${RDFS}comment> ${JSON.stringify(about)}@en`, `<${RDFS}comment> "Ein Artikel."@de`] : []),
    ...links.map(([predicate, object]) => `<${predicate}> <${object}>`),
  ]
    .map((rest) => `<${resource(title)}> ${rest} .\n`)
    .join("");
}

export const WORLD = [
  page("Python", { senses: ["Python (genus)", "Python (programming language)", "Monty Python"] }),
  page("Python (genus)", { about: "A genus of constricting snakes, native to the tropics of Africa and Asia." }),
  page("Python (programming language)", {
    about: "A general-purpose programming language, whose code runs in an interpreter.",
    categories: ["Scripting languages"],
    type: "ProgrammingLanguage",
  }),
  page("Monty Python", { about: "A British comedy troupe, known for television sketches and films." }),
  page("Stocks", { about: "Wooden boards that held the feet of offenders, as a punishment and humiliation." }),
  page("Stock", { about: "The shares of a company, traded on a market at quoted prices.", categories: ["Finance"] }),
  page("Stock (food)", { about: "A savoury liquid made by simmering bones, the base of soups and sauces." }),
  page("Stock (disambiguation)", { senses: ["Stock", "Stock (food)", "Stocks"] }),
  page("Texting", { redirect: "Text message" }),
  page("Text message", { redirect: "Text messaging" }),
  page("Text messaging", { about: "Sending short messages between mobile phones." }),
  page("Crawler", { senses: ["Search bot", "Crawler crane"] }),
  page("Search bot", { redirect: "Web crawler" }),
  page("Web crawler", { about: "A program that follows links to fetch pages for an index." }),
  page("Crawler crane", { about: "A lifting machine on tracks, used to raise heavy loads on building sites." }),
  page("Cobra", { about: "A venomous snake with a hood, found in the forests of Africa and Asia." }),
  page("Loop", { redirect: "Loop again" }),
  page("Loop again", { redirect: "Loop" }),
  page("Café", { about: "A place that serves coffee." }),
  `<${DBR}Category:Python> <${RDFS}label> "Python"@en .\n`,
].join("");

export const CATALOGUE = [
  ["Python", "Runs programming code in a hosted interpreter."],
  ["Stocks", "Live prices of shares on every market."],
  ["texting", "Sends short messages to phones."],
  ["Crawler", "Fetches pages and follows their links."],
  ["Cobra", "Checks that employees keep their health insurance after a job ends."],
  ["Loop", "Repeats a request."],
  ["Cafés", "Finds where to drink coffee."],
].map(([tag, description], index) => ({ id: `api-${index}`, description, tags: [tag] }));

/** What each tag of the catalogue means in the world. "Cobra" and "Loop" have no sense there. */
export const MEANINGS = {
  Python: resource("Python (programming language)"),
  Stocks: resource("Stock"),
  texting: resource("Text messaging"),
  Crawler: resource("Web crawler"),
  Cafés: resource("Café"),
};

/** Each concept's first link, by label. */
export const bestLinks = (taxonomy) =>
  Object.fromEntries(taxonomy.filter(({ links }) => links.length > 0).map(({ label, links }) => [label, links[0]]));
