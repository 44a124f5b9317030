import { commonest, tally } from "../../collections.js";
import type { Triple } from "../../rdf/triple.js";
import { owl, rdfs } from "../../rdf/vocabulary.js";
import { Hierarchy } from "../hierarchy.js";
import type { Vocabulary } from "../vocabulary.js";

/** What holds of an ontology as a whole, so that a decision need look only at the part that it changes. */
export interface OntologyHabits {
  /** The properties by which it gives preferred labels. */
  labelling: Set<string>;
  /** Those by which it gives edges. */
  linking: Set<string>;
  scheme?: string;
  usesSkos: boolean;
  classType: string;
  /** The terms in or under a cycle. */
  cyclic: string[];
}

export function habitsOf({ terms, edges }: Vocabulary, source: Triple[]): OntologyHabits {
  const preferred = terms.flatMap(({ labels }) =>
    labels.filter(({ role, statement }) => role === "preferred" && statement),
  );
  const uses = tally(preferred.map(({ statement }) => statement?.predicate ?? ""));
  const usual = [...uses].filter(([, count]) => count >= Math.max(...uses.values()) / 2).map(([property]) => property);
  const ordered = new Set(new Hierarchy(edges).topDown());
  return {
    labelling: new Set(usual.length ? usual : [rdfs("label")]),
    scheme: commonest(terms.flatMap(({ schemes }) => schemes)),
    usesSkos: commonest(terms.map(({ style }) => style === "skos")) ?? true,
    linking: new Set(edges.map(({ statement }) => statement.predicate)),
    classType: source.some(({ object }) => object === owl("Class")) ? owl("Class") : rdfs("Class"),
    cyclic: edges.map(({ child }) => child).filter((child) => !ordered.has(child)),
  };
}
