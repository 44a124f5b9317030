import type { Proposal } from "../../actions/proposals.js";
import type { Ruling } from "../../decisions/decision.js";

/** One answer that a reviewer can give to an item. */
export interface Answer {
  key: string;
  label: string;
  meaning: string;
  rulings: Ruling[];
}

const RELATIONS = { "is-a": "under", same: "same as", concept: "as a concept", link: "links to", tag: "tagged" };

export function relationOf({ type, standing, ruling }: Proposal): string {
  if (ruling.type === "link" && ruling.relation === "broad") return "is narrower than";
  return standing === "grouping" ? "grouped under" : RELATIONS[type];
}

const answer = (key: string, label: string, meaning: string, ...rulings: Ruling[]): Answer => ({
  key,
  label,
  meaning,
  rulings,
});

/** The answers that fit an item. A always accepts and R rejects. */
export function answersTo({ ruling, child: first, parent: second, childIri, standing }: Proposal): Answer[] {
  const refusal: Ruling = { ...ruling, verdict: "reject" };
  const reject = answer("r", "Reject", "It will not be proposed again", refusal);
  const isSame = `${first} is another name for ${second}`;
  switch (ruling.type) {
    case "is-a": {
      const { child, parent, passage } = ruling;
      const merge: Ruling = childIri
        ? { type: "same", verdict: "accept", concept: child, into: parent, passage }
        : { type: "label", verdict: "accept", concept: parent, label: first, passage };
      const subclass = answer("a", "Subclass", `${first} is a kind of ${second}`, { ...ruling, kind: "kind-of" });
      const narrower = answer("n", "Narrower", `${first} is a part or an aspect of ${second}`, {
        ...ruling,
        kind: "broader",
      });
      return [
        // A grouping claims no is-a, so to accept it is not to call it a subclass.
        ...(standing === "grouping"
          ? [
              { ...narrower, key: "a" },
              { ...subclass, key: "c" },
            ]
          : [subclass, narrower]),
        answer("i", "Instance", `${first} is one ${second}`, { ...ruling, kind: "instance-of" }),
        answer("m", "Merge", isSame, merge),
        reject,
        ...(childIri
          ? []
          : [
              answer("x", "Not a concept", `${first} belongs nowhere`, {
                type: "concept",
                verdict: "reject",
                concept: child,
              }),
            ]),
      ];
    }
    case "same": {
      const under: Ruling = { type: "is-a", verdict: "accept", child: ruling.concept, parent: ruling.into };
      return [
        answer("a", "Merge", isSame, ruling),
        answer("n", "Narrower", `${first} belongs under ${second}`, refusal, under),
        reject,
      ];
    }
    case "label":
      return [
        answer("a", "Keep merged", isSame, ruling),
        answer("r", "Split", `${first} becomes a concept of its own`, refusal),
      ];
    case "link": {
      const close = answer("a", "Close match", "They mean nearly the same", { ...ruling, relation: "close" });
      const broad = answer("n", "Broad match", `${first} is narrower than ${second}`, { ...ruling, relation: "broad" });
      return [
        ...(ruling.relation === "broad"
          ? [
              { ...broad, key: "a" },
              { ...close, key: "c" },
            ]
          : [close, broad]),
        answer("e", "Exact match", "They mean the same", { ...ruling, relation: "exact" }),
        reject,
      ];
    }
    default:
      return [
        answer("a", ruling.type === "tag" ? "Add the tag" : "Accept", "It is recorded as a decision", ruling),
        reject,
      ];
  }
}
