import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import type { Verdict } from "../../decisions/decision.js";
import { Button, IconButton } from "../parts/button.js";
import { chips } from "../parts/chips.js";
import { counted, decimal, localName } from "../parts/format.js";
import { Heading, Part } from "../parts/layout.js";
import { linkedData, outsideLink } from "../parts/links.js";
import { decide } from "../shell/decisions.js";
import { adjust, linkWith } from "../shell/route.js";
import { useShortcuts } from "../shell/shortcuts.js";
import { Annotations } from "./annotations.js";
import { type ConceptTree, type DrawnEdge, FACETS, isGuess } from "./concept-tree.js";
import { ConceptUses } from "./concept-uses.js";
import { askToAccept, askToAdd, askToRename } from "./edit-dialogs.js";
import { guessesAbove, kindOf } from "./edits.js";
import { EditButtons } from "./selection-card.js";

const ORIGINS = {
  tag: "From the catalogue’s tags",
  ontology: "From the ontology",
  decision: "Added by a reviewer",
  machine: "Learned from text",
};
const KINDS = {
  "kind-of": "subclass",
  "instance-of": "instance",
  broader: "narrower",
  grouped: "grouped, which claims no is-a",
};
const SOURCES = { machine: "not reviewed", decision: "decided", agent: "by an agent", ontology: "from the ontology" };

function Parent({ edge, label }: { edge: DrawnEdge; label?: string }): VNode {
  const { child, parent, kind, origin, probability } = edge;
  const button = (text: string, verdict: Verdict) => (
    <Button class="small" run={() => decide({ type: "is-a", verdict, child, parent, kind: kindOf(edge) })}>
      {text}
    </Button>
  );
  const facts = [
    KINDS[kind],
    SOURCES[origin],
    probability !== undefined && origin === "machine" && decimal(probability),
  ];
  return (
    <div class="row">
      <a href={linkWith({ concept: parent })}>{label}</a>
      <span class="count">{facts.filter(Boolean).join(" · ")}</span>
      <span class="end row">{[isGuess(edge) && button("Accept", "accept"), button("Reject", "reject")]}</span>
    </div>
  );
}

/** One concept, and all that can be done to it. */
export function ConceptCard({ concept, tree }: { concept: TaxonomyEntry; tree: ConceptTree }): VNode {
  const { iri, label, links, apis, origin, facet } = concept;
  const top = useRef<HTMLParagraphElement>(null);
  // In a narrow window the card is above the tree, out of sight.
  useLayoutEffect(() => {
    top.current?.scrollIntoView({ block: "nearest" });
  }, [iri]);
  const close = () => adjust({ concept: undefined });
  useShortcuts({ Escape: close });
  const narrower = tree.children(iri).map((child) => ({ label: child.label, href: linkWith({ concept: child.iri }) }));
  const guesses = guessesAbove(tree, tree.hierarchy.descendants(iri));
  return (
    <div class="scroll card stack loose">
      <p ref={top} class="corner">
        <IconButton name="close" label="Back to the queue" run={close} />
      </p>
      <Heading
        title={label}
        facts={[facet ? `Holds ${FACETS[facet]}` : ORIGINS[origin], `on ${counted(apis, "API")}`, linkedData(iri)]}
      />
      <div class="row answers">
        <Button shortcut="+" run={() => askToAdd(concept)}>
          Add under
        </Button>
        <Button shortcut="F2" run={() => askToRename(concept)}>
          Rename
        </Button>
        <EditButtons tree={tree} iris={[iri]} />
      </div>
      <Part title="Above it">
        {tree.hierarchy.edgesAbove(iri).map((edge) => (
          <Parent key={edge.parent} edge={edge} label={tree.get(edge.parent)?.label} />
        ))}
      </Part>
      <Part title="Under it">
        {chips(narrower)}
        {guesses.length > 0 && (
          <p>
            <Button shortcut="b" run={() => askToAccept(guesses)}>
              Accept the branch: {counted(guesses.length, "place")}
            </Button>
          </p>
        )}
      </Part>
      <Annotations concept={concept} tree={tree} />
      <Part title="DBpedia">{links.map((link) => outsideLink(link, localName(link)))}</Part>
      <ConceptUses iri={iri} label={label} />
    </div>
  );
}
