import { unique } from "../../collections.js";
import { askInBatches } from "../../http/batches.js";
import type { ResultTerm } from "../../http/results.js";
import type { SparqlClient } from "../../http/sparql-client.js";
import type { ConceptName, NameKind } from "../../linking/names.js";
import { isIri } from "../../rdf/iris.js";
import type { Triple } from "../../rdf/triple.js";
import type { Bindings } from "../../store/sparql/engine.js";
import { boundQuery } from "../../store/sparql/query-files.js";
import { writeQuery } from "../../store/sparql/syntax.js";
import { tidied } from "./dbpedia-triples.js";
import { TERMS } from "./source.js";

const LABELS_PER_REQUEST = 2000;
/** A page has about a dozen facts, and DBpedia's answers stop at 10,000 rows. */
const PAGES_PER_REQUEST = 700;
/** A redirect, a disambiguation page, another redirect, and the resource. */
const MOST_STEPS = 4;

/** Only what the concept is called leaves the machine: nothing from its definition or its APIs. */
const SENT = new Set<NameKind>(["label", "part", "alias"]);

/** A name with only two senses has no disambiguation page, so the usual computing namesakes are asked for directly. */
const QUALIFIERS = ["software", "computing", "programming language"];

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** The ways that Wikipedia may spell a concept's names, since an endpoint finds only an exact label. */
export function titlesToAsk(names: readonly ConceptName[]): string[] {
  const own = names.filter(({ kind, pluralised }) => SENT.has(kind) && !pluralised);
  return unique(
    own.flatMap(({ text, kind }) => {
      const words = text.toLowerCase().split(/[\s_-]+/);
      const spellings = [text, capitalised(text), capitalised(words.join(" ")), words.map(capitalised).join(" ")];
      if (words.length === 1 && text.length <= 5) spellings.push(text.toUpperCase());
      const titles = unique(spellings).filter((title) => !/^\p{Ll}+(?![\p{L}\p{N}])/u.test(title));
      if (kind !== "label") return titles;
      const namesakes = QUALIFIERS.map((qualifier) => `${capitalised(text)} (${qualifier})`);
      return [...titles, ...titles.map((title) => `${title} (disambiguation)`), ...namesakes];
    }),
  );
}

/** What an endpoint knows of the pages with these titles, and of the resources that they lead to. */
export async function fetchExcerpt(client: SparqlClient, titles: readonly string[]): Promise<Triple[]> {
  const ask = (query: string, values: Bindings) => client.select(writeQuery(boundQuery(`linking/${query}`, values)));
  const pages = await askInBatches(titles, LABELS_PER_REQUEST, (batch) =>
    ask(
      "endpoint-pages",
      batch.map((text) => ({ label: { text, language: "en" } })),
    ),
  );
  const rounds = [pages.flatMap(({ page, label }) => statement(page, TERMS.label, label))];
  const seen = new Set<string>();
  let next = unique(rounds[0].map(({ subject }) => subject));
  for (let step = 0; step < MOST_STEPS && next.length > 0; step++) {
    for (const iri of next) seen.add(iri);
    const rows = await askInBatches(next, PAGES_PER_REQUEST, (batch) =>
      ask(
        "endpoint-facts",
        batch.map((iri) => ({ page: { iri } })),
      ),
    );
    const facts = rows.flatMap(({ page, property, value }) => statement(page, property?.value, value));
    rounds.push(facts);
    const onward = facts.filter(({ predicate }) => predicate === TERMS.redirect || predicate === TERMS.sense);
    next = unique(onward.map(({ object }) => object)).filter((iri) => !seen.has(iri));
  }
  return rounds.flat();
}

function statement(page: ResultTerm | undefined, predicate = "", value?: ResultTerm): Triple[] {
  if (!page || !value || !isIri(page.value)) return [];
  const literal = value.type === "literal";
  const triple = tidied({ subject: page.value, predicate, object: value.value, literal, language: value["xml:lang"] });
  return triple && (literal || isIri(triple.object)) ? [triple] : [];
}
