import { obtain } from "../../collections.js";
import { isBlank, parseLines, Resource, type Triple } from "../../rdf/triple.js";
import { dcat, owl, RDF_TYPE, skos, tl } from "../../rdf/vocabulary.js";
import type { GraphEntry } from "../../store/folder/manifest.js";
import type { Graphs } from "../../store/graphs.js";
import { linesToParse, retractedGraphs, sharePredicates } from "../../store/view.js";
import { pathOf } from "./paths.js";

/** The predicates that pages follow backwards. */
const INVERTED = [
  RDF_TYPE,
  dcat("theme"),
  skos("related"),
  owl("deprecated"),
  ...["topic", "covers", "share", "linkFrom"].map(tl),
];

/** Some graphs' triples by subject. */
class Layer {
  size = 0;
  readonly resources = new Map<string, Resource>();
  readonly inverse = new Map(INVERTED.map((predicate) => [predicate, new Map<string, string[]>()]));
  #foreign?: Map<string, string>;
  #latest?: Resource;
  /** A bit for the first letter of each folder that has a subject. It spares most layers a search. */
  #initials = 0;

  constructor(private readonly base: string) {}

  /** A subject's triples mostly come together, and one string for each subject saves memory. */
  add(triple: Triple): void {
    if (this.#latest?.iri !== triple.subject) {
      this.#latest = obtain(this.resources, triple.subject, () => new Resource(triple.subject));
      this.#initials |= this.#initialOf(triple.subject);
    }
    triple.subject = this.#latest.iri;
    this.#latest.triples.push(triple);
    const inverse = this.inverse.get(triple.predicate);
    if (inverse) obtain(inverse, triple.object, () => []).push(triple.subject);
    this.size++;
  }

  get(iri: string): Resource | undefined {
    return this.#initials & this.#initialOf(iri) ? this.resources.get(iri) : undefined;
  }

  #initialOf(iri: string): number {
    return 1 << iri.charCodeAt(this.base.length);
  }

  /** The resources whose page is not at their IRI, by path. */
  get foreign(): Map<string, string> {
    if (this.#foreign) return this.#foreign;
    this.#foreign = new Map();
    for (const iri of this.resources.keys()) {
      const path = isBlank(iri) ? "" : pathOf(iri, this.base);
      if (path.startsWith("resource/")) this.#foreign.set(path, iri);
    }
    return this.#foreign;
  }
}

/** Graphs are parsed once, for all the pages and dumps that show them. */
export function layerOf(graphs: Graphs, part: GraphEntry[]): Promise<Layer> {
  const retracted = retractedGraphs(graphs).filter((other) => part.some((entry) => sharePredicates(entry, other)));
  const reads = [...part, ...retracted].map(({ name }) => name);
  return graphs.remember(`site:${reads[0]}${part.length > 1 ? " and others" : ""}`, { reads }, async (own) => {
    const layer = new Layer(own.base);
    for await (const lines of linesToParse(own, part, retracted)) {
      parseLines(lines, (triple) => layer.add(triple));
      await new Promise(setImmediate);
    }
    return layer;
  });
}

/** A view's triples by subject. After a change, only the graphs that changed are read again. */
export class ViewResources {
  readonly #layers: Layer[] = [];
  readonly #inverses = new Map<string, Map<string, string[]>[]>();
  readonly #merged = new Map<string, Resource>();

  /** Takes in graphs that share no triple with those that it has. */
  async add(graphs: Graphs, part: GraphEntry[]): Promise<void> {
    const layer = await layerOf(graphs, part);
    this.#layers.push(layer);
    for (const [predicate, inverse] of layer.inverse)
      if (inverse.size) obtain(this.#inverses, predicate, () => []).push(inverse);
    this.#merged.clear();
  }

  get tripleCount(): number {
    return this.#layers.reduce((sum, { size }) => sum + size, 0);
  }

  get(iri: string): Resource | undefined {
    const known = this.#merged.get(iri);
    if (known) return known;
    let found: Resource | undefined;
    for (const layer of this.#layers) {
      const own = layer.get(iri);
      if (own) found = found ? new Resource(iri, found.triples.concat(own.triples)) : own;
    }
    if (found) this.#merged.set(iri, found);
    return found;
  }

  has(iri: string): boolean {
    return this.get(iri) !== undefined;
  }

  /** The subjects that have this object, for the predicates in INVERTED. */
  subjects(predicate: string, object: string): string[] {
    let found: string[] = [];
    for (const inverse of this.#inverses.get(predicate) ?? []) {
      const own = inverse.get(object);
      if (own) found = found.length ? found.concat(own) : own;
    }
    return found;
  }

  /** The resource whose page is at a path under `resource/`. */
  foreignAt(path: string): string | undefined {
    if (!path.startsWith("resource/")) return undefined;
    return this.#layers.find(({ foreign }) => foreign.has(path))?.foreign.get(path);
  }
}
