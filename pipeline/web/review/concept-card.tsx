import type { ComponentChildren, FunctionComponent, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import { counted, decimal, localName } from "../parts/format.js";
import { IconButton } from "../parts/icon.js";
import { OutsideLink } from "../parts/outside-link.js";
import { decide, edit } from "../shell/decisions.js";
import { notifyFailure } from "../shell/notices.js";
import { adjust, linkWith } from "../shell/route.js";
import { useShortcuts } from "../shell/shortcuts.js";
import { ConceptUses } from "./concept-uses.js";
import { AddDialog, DropDialog, type EditProps, MergeDialog, MoveDialog, RenameDialog } from "./edit-dialogs.js";

const EDITS: { key: string; cap: string; label: string; Form: FunctionComponent<EditProps> }[] = [
  { key: "+", cap: "+", label: "Add under", Form: AddDialog },
  { key: "F2", cap: "F2", label: "Rename", Form: RenameDialog },
  { key: "p", cap: "P", label: "Move", Form: MoveDialog },
  { key: "m", cap: "M", label: "Merge", Form: MergeDialog },
  { key: "Delete", cap: "Del", label: "Drop", Form: DropDialog },
];

const ORIGINS = {
  tag: "From the catalogue’s tags",
  ontology: "From the ontology",
  decision: "Added by a reviewer",
  machine: "Learned from text",
};
const KINDS = { "kind-of": "subclass", "instance-of": "instance", broader: "narrower" };
const CHILDREN_SHOWN = 60;

function Part({ title, children }: { title: string; children: ComponentChildren[] }): VNode | null {
  if (children.length === 0) return null;
  return (
    <section class="stack">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function Parent({
  child,
  edge,
  label,
}: {
  child: string;
  edge: TaxonomyEntry["edges"][number];
  label?: string;
}): VNode {
  const { parent, kind, origin, probability = 0 } = edge;
  const rule = (verdict: "accept" | "reject") =>
    decide({ type: "is-a", verdict, child, parent, kind }).catch(notifyFailure);
  const source = { machine: `learned, ${decimal(probability)}`, decision: "decided", ontology: "from the ontology" };
  return (
    <div class="row">
      <a href={linkWith({ concept: parent })}>{label}</a>
      <span class="aside">
        {KINDS[kind]} · {source[origin]}
      </span>
      <span class="end row">
        {origin === "machine" && (
          <button type="button" class="small" onClick={() => rule("accept")}>
            Confirm
          </button>
        )}
        <button type="button" class="small" onClick={() => rule("reject")}>
          Remove
        </button>
      </span>
    </div>
  );
}

/** One concept, and all that can be done to it. */
export function ConceptCard({ concept, concepts }: { concept: TaxonomyEntry; concepts: TaxonomyEntry[] }): VNode {
  const { iri, label, definition, altLabels, edges, links, apis, origin } = concept;
  const [editing, setEditing] = useState<(typeof EDITS)[number]>();
  const header = useRef<HTMLElement>(null);
  // In a narrow window the card is above the tree, out of sight.
  useLayoutEffect(() => {
    header.current?.scrollIntoView({ block: "nearest" });
  }, [iri]);
  const close = () => adjust({ concept: undefined });
  useShortcuts({ ...Object.fromEntries(EDITS.map((one) => [one.key, () => setEditing(one)])), Escape: close });
  const children = concepts.filter(({ broader }) => broader.includes(iri));
  return (
    <div class="scroll card stack loose">
      <header ref={header} class="stack">
        <p class="row quiet">
          {ORIGINS[origin]} · on {counted(apis, "API")} ·
          <a href={`resource?${new URLSearchParams({ iri })}`}>Linked data</a>
          <span class="end">
            <IconButton name="close" label="Back to the queue" onClick={close} />
          </span>
        </p>
        <h1>{label}</h1>
        {definition && <p class="prose">{definition}</p>}
      </header>
      <div class="row answers">
        {EDITS.map((one) => (
          <button key={one.key} type="button" aria-keyshortcuts={one.key} onClick={() => setEditing(one)}>
            {one.label} <kbd>{one.cap}</kbd>
          </button>
        ))}
      </div>
      <Part title="Broader">
        {edges.map((edge) => (
          <Parent
            key={edge.parent}
            child={iri}
            edge={edge}
            label={concepts.find((one) => one.iri === edge.parent)?.label}
          />
        ))}
      </Part>
      {children.length > 0 && (
        <section class="stack">
          <h3>Narrower</h3>
          <p class="chips">
            {children.slice(0, CHILDREN_SHOWN).map((child) => (
              <a key={child.iri} class="chip" href={linkWith({ concept: child.iri })}>
                {child.label}
              </a>
            ))}
            {children.length > CHILDREN_SHOWN && <span class="aside">and {children.length - CHILDREN_SHOWN} more</span>}
          </p>
        </section>
      )}
      {altLabels.length > 0 && (
        <section class="stack">
          <h3>Other spellings</h3>
          <p class="chips">
            {altLabels.map((spelling) => (
              <span key={spelling} class="chip">
                {spelling}
                <IconButton
                  name="close"
                  label={`Split off “${spelling}”`}
                  onClick={() => edit({ edit: "split", concept: iri, label: spelling }).catch(notifyFailure)}
                />
              </span>
            ))}
          </p>
        </section>
      )}
      <Part title="DBpedia">
        {links.map((link) => (
          <p key={link}>
            <OutsideLink to={link}>{localName(link)}</OutsideLink>
          </p>
        ))}
      </Part>
      <ConceptUses iri={iri} label={label} />
      {editing && <editing.Form concept={concept} onClose={() => setEditing(undefined)} />}
    </div>
  );
}
