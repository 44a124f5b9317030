import { Accumulator } from "../../maths/accumulator.js";
import { singular } from "../../text/singular.js";
import { signal } from "../pair-table.js";
import type { NumberedConcepts, SignalFamily } from "./numbered-concepts.js";

const OFFERED = 6;
/** A word that many labels have leads to this many of them. */
const MOST_WITH_WORD = 400;
/** In "Internet of Things" and "software as a service", the head comes before the preposition. */
const PREPOSITION = /^(?:of|for|as|to|in|on|with|by|from|at)$/;

/** The word that says what a label is a kind of: "travel" in "air travel". "Arts and crafts" has two. */
export function headsOf(words: readonly string[]): string[] {
  const preposition = words.findIndex((word, at) => at > 0 && PREPOSITION.test(word));
  const phrase = preposition > 0 ? words.slice(0, preposition) : words;
  return phrase.filter((_, at) => at === phrase.length - 1 || phrase[at + 1] === "and");
}

/** What the labels say. These need no text, so they can arrange a bare list of concepts. */
export function labelSignals(concepts: NumberedConcepts): SignalFamily & { rulesOut(parent: number): boolean } {
  const { stems, words, withStem, stemNumbers, count } = concepts;
  const heads = words.map((own) => concepts.stemsOf(headsOf(own)));
  /** "Prediction and recognition" is above all that ends in either word. */
  const isList = heads.map((own, concept) => own.length > 1 && own.length === stems[concept].length);
  const singulars = words.map((own) => own.map(singular));
  const isPlural = words.map((own, concept) => own.at(-1) !== singulars[concept].at(-1));
  const endings = new Int32Array(stemNumbers.size);
  for (const own of heads) for (const head of own) endings[head]++;
  const sameEnding = heads.map(([head]) => endings[head] ?? 1);
  const labelsWith = (stem: number): number => withStem.starts[stem + 1] - withStem.starts[stem];
  const inLabels = stems.map((own) => (own.length > 0 ? Math.log(Math.min(...own.map(labelsWith))) / 2 : 0));
  const [inChild, sharing] = [new Accumulator(stemNumbers.size), new Accumulator(count)];

  let child = 0;
  let endsIn: number[] = [];
  const share = (parent: number): number => concepts.labelWeight(parent, inChild.values);
  const sameHead = (parent: number): boolean => heads[child].length === 1 && heads[parent].includes(heads[child][0]);
  const hasModifiers = (parent: number): boolean =>
    stems[parent].length > heads[parent].length &&
    stems[parent].every((stem) => inChild.values[stem] > 0 || heads[parent].includes(stem));
  return {
    signals: [
      signal("other-form", "the child's label has the parent's word only in another form", (parent) =>
        Number(share(parent) === 1 && !singulars[parent].every((word) => singulars[child].includes(word))),
      ),
      signal("head-word", "the child's label ends in the parent's", (parent) =>
        Number(sameHead(parent) && (share(parent) === 1 || isList[parent])),
      ),
      signal("label-contains", "the child's label contains the parent's", (parent) =>
        Number(share(parent) === 1 && !sameHead(parent)),
      ),
      signal(
        "shared-words",
        "the labels share only some words, as those of siblings do",
        (parent) => share(parent) % 1,
      ),
      signal(
        "same-subject",
        "the child's label has the parent's subject, and the parent's last word is a general one",
        (parent) =>
          share(parent) > 0 && hasModifiers(parent) && !sameHead(parent) ? Math.log(sameEnding[parent]) / 3 : 0,
      ),
      signal("parent-ends-labels", "much of the vocabulary ends in the parent's last word", (parent) =>
        Math.sqrt(sameEnding[parent] / (count + 50)),
      ),
      signal("parent-in-labels", "many labels contain the parent's", (parent) => inLabels[parent]),
      signal("child-in-labels", "many labels contain the child's", () => inLabels[child]),
      signal("parent-plural", "the parent's label is a plural, and so names things and not a field", (parent) =>
        isPlural[parent] ? 1 - concepts.scarcity(child, parent) : 0,
      ),
    ],
    focus(concept, offer) {
      child = concept;
      inChild.clear();
      sharing.clear();
      for (const stem of stems[child]) {
        inChild.add(stem, 1);
        sharing.addRow(withStem, stem, 1, MOST_WITH_WORD);
      }
      const shares = sharing.values;
      // Of labels that share as much, the one with the more general last word comes first.
      for (const other of sharing.touched)
        shares[other] += (isList[other] ? 0.4 : 0) + (0.01 * sameEnding[other]) / count;
      const isLikely = (parent: number): boolean =>
        shares[parent] > 0.85 ||
        (shares[parent] > 0.45 && stems[parent].length <= stems[child].length && stems[child].length > 1);
      const offered = sharing.top(OFFERED, (parent) => parent !== child && isLikely(parent));
      offered.forEach(offer);
      endsIn = offered.filter(
        (parent) => sameHead(parent) && share(parent) === 1 && concepts.mayBeAbove(child, parent),
      );
    },
    // "Classic car insurance" reaches "insurance" through "car insurance".
    rulesOut: (parent) =>
      endsIn.includes(parent) &&
      endsIn.some(
        (longer) =>
          stems[longer].length > stems[parent].length && stems[parent].every((stem) => stems[longer].includes(stem)),
      ),
  };
}
