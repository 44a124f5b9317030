import { TagloomError } from "../errors.js";
import { isIri } from "../rdf/iris.js";
import type { Concepts } from "../taxonomy/concepts.js";
import { type Edge, Hierarchy } from "../taxonomy/hierarchy.js";
import { labelKey } from "../text/label-key.js";
import type { Reference, Ruling } from "./decision.js";

const refusal = (message: string): TagloomError => new TagloomError("usage", message);

function requireOneOf(what: string, value: string | undefined, allowed: string[]): void {
  if (value !== undefined && !allowed.includes(value)) {
    throw refusal(`The ${what} must be ${allowed.slice(0, -1).join(", ")} or ${allowed.at(-1)}, not "${value}".`);
  }
}

const MAX_LABEL_LENGTH = 500;

export function requireLabel(label: unknown): void {
  if (typeof label !== "string" || !label.trim()) throw refusal("A label cannot be empty.");
  if (label.length > MAX_LABEL_LENGTH) {
    throw new TagloomError("limit", `A label may have ${MAX_LABEL_LENGTH} characters at most.`);
  }
}

/** Refuses a ruling whose fields are not what its type promises, as can come from a file or from JavaScript. */
export function requireWellFormed(ruling: Ruling<unknown>): void {
  requireOneOf("type", ruling.type ?? "", ["is-a", "same", "concept", "label", "tag", "link"]);
  requireOneOf("verdict", ruling.verdict ?? "", ["accept", "reject"]);
  if (ruling.type === "is-a") requireOneOf("kind", ruling.kind, ["kind-of", "instance-of", "broader"]);
  if (ruling.type === "link") requireOneOf("relation", ruling.relation, ["close", "exact", "broad"]);
  if (ruling.type === "link" && !isIri(ruling.target)) throw refusal(`"${ruling.target}" is not an IRI to link to.`);
  if (ruling.type === "label") requireLabel(ruling.label);
  const { passage } = ruling;
  if (
    passage &&
    !(isIri(passage.document) && typeof passage.quote === "string" && Number.isInteger(passage.start ?? 0))
  ) {
    throw refusal("A passage needs the IRI of its document and a quote.");
  }
}

/** Judges rulings in turn against the curated and decided edges. Machine edges never stand in a person's way. */
export class DecisionRules {
  readonly #hierarchy: Hierarchy;
  readonly #mergedInto = new Map<string, string>();

  constructor(
    edges: readonly Edge[],
    private readonly concepts: Concepts,
  ) {
    this.#hierarchy = new Hierarchy(edges);
  }

  /** Throws if the ruling cannot stand, and gives a warning if it stands with a catch. */
  admit(ruling: Ruling<Reference>): string | undefined {
    if (ruling.type === "is-a") return this.#admitEdge(ruling);
    if (ruling.type === "same" && ruling.verdict === "accept") this.#admitMerge(ruling.concept, ruling.into);
    if (ruling.type === "label") this.#admitLabel(ruling);
    return undefined;
  }

  #current({ iri }: Reference): string {
    while (this.#mergedInto.has(iri)) iri = this.#mergedInto.get(iri) as string;
    return iri;
  }

  #admitEdge(ruling: Extract<Ruling<Reference>, { type: "is-a" }>): string | undefined {
    const [child, parent] = [this.#current(ruling.child), this.#current(ruling.parent)];
    const [below, above] = [`"${ruling.child.label}"`, `"${ruling.parent.label}"`];
    const hierarchy = this.#hierarchy;
    if (ruling.verdict === "reject") {
      hierarchy.remove(child, parent);
      const isImplied = hierarchy.implies(child, parent);
      return isImplied
        ? `${below} is still under ${above} through other edges. Reject one of those to part them.`
        : undefined;
    }
    if (child === parent) throw refusal(`Both names mean ${below}, which cannot be its own parent.`);
    if (hierarchy.wouldCycle(child, parent)) throw refusal(`${above} is under ${below}, so this would make a cycle.`);
    for (const former of ruling.move ? hierarchy.parents(child) : [parent]) hierarchy.remove(child, former);
    hierarchy.add({ child, parent, kind: ruling.kind });
    return undefined;
  }

  #admitMerge(concept: Reference, into: Reference): void {
    const [from, to] = [this.#current(concept), this.#current(into)];
    if (from === to) throw refusal(`Both names mean "${into.label}" already.`);
    const hierarchy = this.#hierarchy;
    const isTwoAbove = (low: string, high: string) =>
      hierarchy.parents(low).some((between) => between !== high && hierarchy.ancestors(between).has(high));
    if (isTwoAbove(from, to) || isTwoAbove(to, from)) {
      throw refusal(
        `Other concepts lie between "${concept.label}" and "${into.label}", so merging them would make a cycle.`,
      );
    }
    for (const edge of hierarchy.edgesAround(from)) {
      hierarchy.remove(edge.child, edge.parent);
      const [child, parent] = [edge.child, edge.parent].map((iri) => (iri === from ? to : iri));
      if (child !== parent) hierarchy.add({ ...edge, child, parent });
    }
    this.#mergedInto.set(from, to);
  }

  #admitLabel({ concept: name, label, verdict, preferred }: Extract<Ruling<Reference>, { type: "label" }>): void {
    const concept = this.concepts.get(this.#current(name));
    const key = labelKey(label);
    if (
      verdict === "reject" &&
      concept &&
      [concept.label, ...concept.altLabels].every((other) => labelKey(other) === key)
    ) {
      throw refusal(`"${label}" is the only spelling of its concept, so there is nothing to split.`);
    }
    const rival = this.concepts.matching(label).find((other) => other !== concept && labelKey(other.label) === key);
    if (verdict === "accept" && rival && (preferred || rival.origin === "ontology")) {
      throw refusal(`Another concept is named "${rival.label}". Merge the two, or choose another label.`);
    }
    // The concept of that name goes with its label.
    const isStillApart = rival && this.#current(rival) !== this.#current(name);
    if (verdict === "accept" && isStillApart) this.#admitMerge(rival, name);
  }
}
