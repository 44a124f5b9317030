import { obtain } from "../../collections.js";
import { schemeIri } from "../../rdf/iris.js";
import type { Graphs } from "../../store/graphs.js";
import { aboutGraph, type SiteOptions, siteTitle } from "./about.js";
import { pathOf } from "./paths.js";
import { SiteIndex } from "./site-index.js";

/** A view as a linked-data site, whether a server answers for it or it is written to a folder. */
export class Site {
  readonly base: string;
  readonly title: string;
  readonly isStatic: boolean;
  readonly filter: SiteOptions["filter"];
  readonly imprint: ReturnType<SiteIndex["imprintOf"]>;
  readonly #pieces = new Map<string, Map<string, string>>();
  readonly #paths = new Map<string, string>();

  private constructor(
    /** The view, and what the site says of itself. */
    readonly graphs: Graphs,
    readonly index: SiteIndex,
    options: SiteOptions,
  ) {
    this.base = graphs.base;
    this.title = siteTitle(graphs, options.title);
    this.filter = options.filter;
    this.imprint = index.imprintOf(schemeIri(this.base));
    this.isStatic = options.isStatic;
  }

  static async of(graphs: Graphs, options: SiteOptions): Promise<Site> {
    const index = await SiteIndex.of(graphs);
    const described = graphs.variant({ put: [[aboutGraph(graphs, index, options), "public"]] });
    await index.resources.add(described, described.entries("about"));
    return new Site(described, index, options);
  }

  /** A piece of HTML that many pages have, which is written once. */
  piece(kind: string, key: string, write: () => unknown): string {
    return obtain(
      obtain(this.#pieces, kind, () => new Map()),
      key,
      // Joined strings stay a tree of their parts, which every page would have to walk. Decoding gives a flat one.
      () => Buffer.from(`${write()}`).toString(),
    );
  }

  pathOf(iri: string): string {
    return obtain(this.#paths, iri, () => pathOf(iri, this.base));
  }

  /** The resource that a path names. Its page may be at another path. */
  iriAt(path: string): string | undefined {
    return (
      this.index.resources.foreignAt(path) ??
      (this.index.resources.has(this.base + path) ? this.base + path : undefined)
    );
  }
}
