import { compareText, obtain, unique } from "../../collections.js";
import { removedLabel } from "../../graphs/topics.js";
import { isBlank, type Resource, type Triple } from "../../rdf/triple.js";
import { dcat, dct, PREFIXES, RDF_TYPE, rdfs, skos, skosxl, tl, voidTerm } from "../../rdf/vocabulary.js";
import type { Graphs } from "../../store/graphs.js";
import { disjointParts, viewGraphs } from "../../store/view.js";
import { type Edge, Hierarchy } from "../../taxonomy/hierarchy.js";
import { inBestLanguage } from "../../taxonomy/vocabulary.js";
import { layerOf, ViewResources } from "./view-resources.js";

/** The objects of these are parts of their subject's description, and so are blank nodes. */
const PARTS = new Set([
  tl("share"),
  tl("word"),
  voidTerm("subset"),
  voidTerm("objectsTarget"),
  ...["prefLabel", "altLabel", "hiddenLabel"].map(skosxl),
]);

/** An edge of the one tree. A grouping places a concept, and claims no is-a. */
export interface ShownEdge extends Edge {
  standing: "reviewed" | "guessed" | "grouped";
}

const [BROADER, GROUPED_UNDER, UNREVIEWED] = [skos("broader"), tl("groupedUnder"), tl("unreviewedBroader")];
const [THEME, ORIGIN] = [dcat("theme"), tl("origin")];

const NAMES = [skos("prefLabel"), dct("title"), rdfs("label"), tl("formerLabel"), dct("identifier")];

/** A view's triples by subject, so that a page costs a few lookups and no query. */
export class SiteIndex {
  readonly resources = new ViewResources();
  /** The number of triples in the view. */
  size = 0;
  apis: string[] = [];
  concepts: string[] = [];
  readonly tree = new Hierarchy<ShownEdge>();
  readonly #labels = new Map<string, string>();
  #ranks = new Map<string, number>();
  readonly #ranksByBranch = new Map<string, number[]>();
  readonly #lists = new Map<string, string[]>();

  static async of(graphs: Graphs): Promise<SiteIndex> {
    const index = new SiteIndex();
    for (const part of disjointParts(viewGraphs(graphs))) await index.resources.add(graphs, part);
    index.size = index.resources.tripleCount;
    // An ontology may state other concepts and edges. The taxonomy is what Tagloom made of it.
    index.concepts = index.#byLabel(index.ofType(skos("Concept")).filter((iri) => index.value(iri, ORIGIN)));
    index.#ranks = await graphs.remember("site-apis", { reads: ["catalogue", "ontology"] }, async () => {
      return new Map(index.#byLabel(index.ofType(dcat("DataService"))).map((iri, rank) => [iri, rank]));
    });
    index.apis = [...index.#ranks.keys()];
    for (const [child, resource] of (await layerOf(graphs, graphs.entries("taxonomy"))).resources) {
      const guessed = resource.values(UNREVIEWED);
      for (const parent of resource.values(BROADER))
        index.tree.add({ child, parent, standing: guessed.includes(parent) ? "guessed" : "reviewed" });
      for (const parent of resource.values(GROUPED_UNDER)) index.tree.add({ child, parent, standing: "grouped" });
    }
    return index;
  }

  subjects(predicate: string, object: string): string[] {
    return this.resources.subjects(predicate, object);
  }

  ofType(type: string): string[] {
    return this.subjects(RDF_TYPE, type);
  }

  value(iri: string, predicate: string): string | undefined {
    return this.resources.get(iri)?.value(predicate);
  }

  /** The scheme's publisher and licence, each by its address or its name. */
  imprintOf(scheme: string): { term: string; iri: string; name?: string }[] {
    return ["publisher", "license"].flatMap((term) => {
      const iri = this.value(scheme, dct(term));
      return iri ? { term, iri, name: this.value(iri, `${PREFIXES.foaf}name`) ?? this.value(iri, rdfs("label")) } : [];
    });
  }

  partsOf(resource: Resource, predicate: string): Resource[] {
    return resource.values(predicate).flatMap((part) => this.resources.get(part) ?? []);
  }

  /** The concept that a merged one has become. */
  successorOf(iri: string): string | undefined {
    const isCurrent = this.value(iri, ORIGIN) !== undefined;
    const successor = isCurrent ? undefined : this.value(iri, dct("isReplacedBy"));
    return successor && this.value(successor, ORIGIN) ? successor : undefined;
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
    const [triples, fragment] = [[] as Triple[], `${iri}#`];
    for (const node of nodes) {
      for (const triple of this.resources.get(node)?.triples ?? []) {
        const { predicate, object, literal } = triple;
        triples.push(triple);
        if (!literal && (isBlank(object) || PARTS.has(predicate) || object.startsWith(fragment))) nodes.add(object);
      }
    }
    return triples;
  }

  /** The APIs of a concept, and then those of all that is under it. */
  apisUnder(concept: string): string[] {
    return obtain(this.#lists, concept, () => {
      const own = this.#ownRanks(concept);
      const isOwn = new Set(own);
      const ranks = [...own, ...this.#ranksUnder(concept).filter((rank) => !isOwn.has(rank))];
      return ranks.map((rank) => this.apis[rank]);
    });
  }

  countUnder(concept: string): number {
    return this.#ranksUnder(concept).length;
  }

  #ownRanks(concept: string): number[] {
    return this.subjects(THEME, concept)
      .flatMap((api) => this.#ranks.get(api) ?? [])
      .sort((a, b) => a - b);
  }

  /** The ranks of a branch's APIs, in order. Each branch is made from those below it, so depth costs nothing. */
  #ranksUnder(top: string): number[] {
    const known = this.#ranksByBranch;
    for (const waiting = [top]; !known.has(top); ) {
      const concept = waiting[waiting.length - 1];
      const children = this.tree.children(concept);
      const missing = children.filter((child) => !known.has(child));
      for (const child of missing) waiting.push(child);
      if (missing.length > 0) continue;
      waiting.pop();
      const lists = [this.#ownRanks(concept), ...children.map((child) => known.get(child) as number[])].filter(
        ({ length }) => length,
      );
      known.set(concept, lists.length === 1 ? lists[0] : unique(lists.flat()).sort((a, b) => a - b));
    }
    return known.get(top) as number[];
  }

  /** The APIs that have a share in a topic, the largest share first. */
  apisOfTopic(topic: string): string[] {
    return obtain(this.#lists, topic, () =>
      this.subjects(tl("topic"), topic)
        .map((share) => ({ apis: this.subjects(tl("share"), share), weight: Number(this.value(share, tl("weight"))) }))
        .sort((a, b) => b.weight - a.weight)
        .flatMap(({ apis }) => apis.filter((api) => this.#ranks.has(api))),
    );
  }

  #byLabel(iris: string[]): string[] {
    return iris
      .map((iri) => ({ iri, key: this.labelOf(iri).toLowerCase() }))
      .sort((a, b) => compareText(a.key, b.key) || compareText(a.iri, b.iri))
      .map(({ iri }) => iri);
  }
}
