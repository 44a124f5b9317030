import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import { Button, IconButton } from "../parts/button.js";
import { chips } from "../parts/chips.js";
import { counted, decimal, localName } from "../parts/format.js";
import { Heading, Part } from "../parts/layout.js";
import { linkedData, outsideLink } from "../parts/links.js";
import { decide, edit } from "../shell/decisions.js";
import { adjust, linkWith } from "../shell/route.js";
import { useShortcuts } from "../shell/shortcuts.js";
import type { ConceptTree, ShownEdge } from "./concept-tree.js";
import { ConceptUses } from "./concept-uses.js";
import { askToAdd, askToDrop, askToMerge, askToMove, askToRename } from "./edit-dialogs.js";

const EDITS = [
  { key: "+", label: "Add under", open: askToAdd },
  { key: "F2", label: "Rename", open: askToRename },
  { key: "p", label: "Move", open: askToMove },
  { key: "m", label: "Merge", open: askToMerge },
  { key: "Delete", label: "Drop", open: askToDrop },
];

const ORIGINS = {
  tag: "From the catalogue’s tags",
  ontology: "From the ontology",
  decision: "Added by a reviewer",
  machine: "Learned from text",
};
const KINDS = { "kind-of": "subclass", "instance-of": "instance", broader: "narrower", grouped: "grouped" };

function Parent({ edge, label }: { edge: ShownEdge; label?: string }): VNode {
  const { child, parent, kind, origin, probability = 0 } = edge;
  const button = (text: string, verdict: "accept" | "reject") => (
    <Button
      class="small"
      run={() => decide({ type: "is-a", verdict, child, parent, kind: kind === "grouped" ? "broader" : kind })}
    >
      {text}
    </Button>
  );
  const source = {
    machine: `learned, ${decimal(probability)}`,
    decision: "decided",
    agent: "by an agent",
    ontology: "from the ontology",
  };
  return (
    <div class="row">
      <a href={linkWith({ concept: parent })}>{label}</a>
      <span class="count">{`${KINDS[kind]} · ${source[origin]}`}</span>
      <span class="end row">{[origin === "machine" && button("Confirm", "accept"), button("Remove", "reject")]}</span>
    </div>
  );
}

/** One concept, and all that can be done to it. */
export function ConceptCard({ concept, tree }: { concept: TaxonomyEntry; tree: ConceptTree }): VNode {
  const { iri, label, definition, altLabels, links, apis, origin } = concept;
  const top = useRef<HTMLParagraphElement>(null);
  // In a narrow window the card is above the tree, out of sight.
  useLayoutEffect(() => {
    top.current?.scrollIntoView({ block: "nearest" });
  }, [iri]);
  const close = () => adjust({ concept: undefined });
  useShortcuts({ Escape: close });
  const narrower = tree.children(iri).map((child) => ({ label: child.label, href: linkWith({ concept: child.iri }) }));
  const spellings = altLabels.map((spelling) => ({
    label: spelling,
    removal: { label: `Split off “${spelling}”`, run: () => edit({ edit: "split", concept: iri, label: spelling }) },
  }));
  return (
    <div class="scroll card stack loose">
      <p ref={top} class="corner">
        <IconButton name="close" label="Back to the queue" run={close} />
      </p>
      <Heading title={label} facts={[ORIGINS[origin], `on ${counted(apis, "API")}`, linkedData(iri)]}>
        {definition && <p class="prose">{definition}</p>}
      </Heading>
      <div class="row answers">
        {EDITS.map(({ key, label: text, open }) => (
          <Button key={key} shortcut={key} run={() => open(concept)}>
            {text}
          </Button>
        ))}
      </div>
      <Part title="Broader">
        {tree.hierarchy.edgesAbove(iri).map((edge) => (
          <Parent key={edge.parent} edge={edge} label={tree.get(edge.parent)?.label} />
        ))}
      </Part>
      <Part title="Narrower">{chips(narrower)}</Part>
      <Part title="Other spellings">{chips(spellings)}</Part>
      <Part title="DBpedia">{links.map((link) => outsideLink(link, localName(link)))}</Part>
      <ConceptUses iri={iri} label={label} />
    </div>
  );
}
