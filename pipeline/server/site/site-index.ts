import { compareText, obtain, unique } from "../../collections.js";
import { removedLabel } from "../../graphs/topics.js";
import { isBlank, parseLines, Resource, type Triple } from "../../rdf/triple.js";
import { dcat, dct, RDF_TYPE, rdfs, skos, skosxl, tl, voidTerm } from "../../rdf/vocabulary.js";
import type { Graphs } from "../../store/graphs.js";
import { disjointParts, distinctTriples, retractedGraphs, viewGraphs } from "../../store/view.js";
import { type Edge, Hierarchy } from "../../taxonomy/hierarchy.js";
import { inBestLanguage } from "../../taxonomy/vocabulary.js";

/** The objects of these are parts of their subject's description, and so are blank nodes. */
const PARTS = new Set([
  tl("share"),
  tl("word"),
  voidTerm("subset"),
  voidTerm("objectsTarget"),
  ...["prefLabel", "altLabel", "hiddenLabel"].map(skosxl),
]);

/** The predicates that pages follow backwards. */
const INVERTED = [RDF_TYPE, dcat("theme"), tl("topic"), tl("covers"), tl("share"), tl("linkFrom")];

const NAMES = [skos("prefLabel"), dct("title"), rdfs("label"), tl("formerLabel"), dct("identifier")];

/** A view's triples by subject, so that a page costs a few lookups and no query. */
export class SiteIndex {
  readonly resources = new Map<string, Resource>();
  /** The number of triples in the view. */
  size = 0;
  apis: string[] = [];
  concepts: string[] = [];
  hierarchy: Hierarchy = new Hierarchy();
  readonly #inverse = new Map(INVERTED.map((predicate) => [predicate, new Map<string, string[]>()]));
  readonly #labels = new Map<string, string>();
  readonly #lists = new Map<string, string[]>();

  static async of(graphs: Graphs): Promise<SiteIndex> {
    const index = new SiteIndex();
    for (const part of disjointParts(viewGraphs(graphs))) {
      for await (const text of distinctTriples(graphs, part, retractedGraphs(graphs))) {
        parseLines(text, (triple) => {
          index.add(triple);
          index.size++;
        });
        await new Promise(setImmediate);
      }
    }
    // An ontology may state other concepts and edges. The taxonomy is what Tagloom made of it.
    index.concepts = index.#byLabel(index.ofType(skos("Concept")).filter((iri) => index.value(iri, tl("origin"))));
    index.apis = index.#byLabel(index.ofType(dcat("DataService")));
    const edges = (await graphs.triples("taxonomy")).filter(({ predicate }) => predicate === skos("broader"));
    index.hierarchy = new Hierarchy(edges.map(({ subject, object }): Edge => ({ child: subject, parent: object })));
    return index;
  }

  add(triple: Triple): void {
    const { subject, predicate, object } = triple;
    obtain(this.resources, subject, () => new Resource(subject)).triples.push(triple);
    const inverse = this.#inverse.get(predicate);
    if (inverse) obtain(inverse, object, () => []).push(subject);
  }

  /** The subjects that have this object, for the predicates in INVERTED. */
  subjects(predicate: string, object: string): string[] {
    return this.#inverse.get(predicate)?.get(object) ?? [];
  }

  ofType(type: string): string[] {
    return this.subjects(RDF_TYPE, type);
  }

  value(iri: string, predicate: string): string | undefined {
    return this.resources.get(iri)?.value(predicate);
  }

  partsOf(resource: Resource, predicate: string): Resource[] {
    return resource.values(predicate).flatMap((part) => this.resources.get(part) ?? []);
  }

  /** The concept that a merged one has become. */
  successorOf(iri: string): string | undefined {
    const isCurrent = this.value(iri, tl("origin")) !== undefined;
    const successor = isCurrent ? undefined : this.value(iri, dct("isReplacedBy"));
    return successor && this.value(successor, tl("origin")) ? successor : undefined;
  }

  labelOf(iri: string): string {
    const resource = this.resources.get(iri);
    if (!resource) return iri;
    return obtain(this.#labels, iri, () => {
      const concept = resource.value(tl("concept"));
      const named = this.resources.get(concept ?? "") ?? resource;
      for (const name of NAMES) {
        const label = inBestLanguage(named.all(name))?.object;
        if (label) return label;
      }
      return concept && !this.resources.has(concept) ? removedLabel(concept) : iri;
    });
  }

  /** A resource's triples, with those of its parts and of its links' records. */
  describe(iri: string): Triple[] {
    const nodes = new Set([iri, ...this.subjects(tl("linkFrom"), iri)]);
    const triples: Triple[] = [];
    for (const node of nodes) {
      for (const triple of this.resources.get(node)?.triples ?? []) {
        const { predicate, object, literal } = triple;
        triples.push(triple);
        if (!literal && (isBlank(object) || PARTS.has(predicate) || object.startsWith(`${iri}#`))) nodes.add(object);
      }
    }
    return triples;
  }

  /** The APIs of a concept and of all that is under it. */
  apisUnder(concept: string): string[] {
    return obtain(this.#lists, concept, () => {
      const branch = [concept, ...this.hierarchy.descendants(concept)];
      return this.#byLabel(unique(branch.flatMap((iri) => this.subjects(dcat("theme"), iri))));
    });
  }

  /** The APIs that have a share in a topic, the largest share first. */
  apisOfTopic(topic: string): string[] {
    return obtain(this.#lists, topic, () =>
      this.subjects(tl("topic"), topic)
        .map((share) => ({ apis: this.subjects(tl("share"), share), weight: Number(this.value(share, tl("weight"))) }))
        .sort((a, b) => b.weight - a.weight)
        .flatMap(({ apis }) => apis.filter((api) => this.value(api, RDF_TYPE))),
    );
  }

  #byLabel(iris: string[]): string[] {
    return iris
      .map((iri) => ({ iri, key: this.labelOf(iri).toLowerCase() }))
      .sort((a, b) => compareText(a.key, b.key) || compareText(a.iri, b.iri))
      .map(({ iri }) => iri);
  }
}
