import type { QueueItem } from "../../actions/queue.js";
import type { Ruling } from "../../decisions/decision.js";

/** One answer that a reviewer can give to an item. */
export interface Answer {
  key: string;
  label: string;
  meaning: string;
  rulings: Ruling[];
}

const RELATIONS: Record<Ruling["type"], string> = {
  "is-a": "under",
  same: "same as",
  concept: "as a concept",
  label: "also called",
  definition: "defined as",
  related: "related to",
  link: "links to",
  tag: "tagged",
};

export const relationOf = ({ ruling }: QueueItem): string => RELATIONS[ruling.type];

const answer = (key: string, label: string, meaning: string, ...rulings: Ruling[]): Answer => ({
  key,
  label,
  meaning,
  rulings,
});

/** The answers that fit an item. In every queue, A accepts and R rejects. */
export function answersTo({ ruling: proposed, subject, object }: QueueItem): Answer[] {
  const ruling = { ...proposed, verdict: "accept" as const };
  const [first, second] = [subject.label, object?.label];
  const reject = answer("r", "Reject", "It will not be proposed again", { ...proposed, verdict: "reject" });
  const notATerm = (term: string) =>
    subject.iri
      ? []
      : [
          answer("x", "Not a concept", `${first} belongs nowhere`, {
            type: "concept",
            verdict: "reject",
            concept: term,
          }),
        ];
  switch (ruling.type) {
    case "is-a": {
      const { child, parent, passage } = ruling;
      const merge: Ruling = subject.iri
        ? { type: "same", verdict: "accept", concept: child, into: parent, passage }
        : { type: "label", verdict: "accept", concept: parent, label: first, passage };
      return [
        answer("a", "Subclass", `${first} is a kind of ${second}`, { ...ruling, kind: "kind-of" }),
        answer("i", "Instance", `${first} is one ${second}`, { ...ruling, kind: "instance-of" }),
        answer("n", "Narrower", `${first} is a part or an aspect of ${second}`, { ...ruling, kind: "broader" }),
        answer("m", "Merge", `${first} is another name for ${second}`, merge),
        reject,
        ...notATerm(child),
      ];
    }
    case "same":
      return [
        answer("a", "Merge", `${first} is another name for ${second}`, ruling),
        answer(
          "n",
          "Narrower",
          `${first} belongs under ${second}`,
          { ...ruling, verdict: "reject" },
          {
            type: "is-a",
            verdict: "accept",
            child: ruling.concept,
            parent: ruling.into,
          },
        ),
        reject,
      ];
    case "link":
      return [
        answer("a", "Close match", "They mean nearly the same", { ...ruling, relation: "close" }),
        answer("e", "Exact match", "They mean the same", { ...ruling, relation: "exact" }),
        answer("n", "Narrower", `${first} is narrower than ${second}`, { ...ruling, relation: "broad" }),
        reject,
      ];
    default:
      return [
        answer("a", ruling.type === "tag" ? "Add the tag" : "Accept", "It is recorded as a decision", ruling),
        reject,
      ];
  }
}
