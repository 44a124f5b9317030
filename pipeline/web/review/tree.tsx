import type { ComponentProps, VNode } from "preact";
import { useState } from "preact/hooks";
import { Probability } from "../parts/controls.js";
import { whole } from "../parts/format.js";
import { Icon } from "../parts/icon.js";
import { LongList } from "../parts/long-list.js";
import { useCell } from "../shell/cell.js";
import { useRoute } from "../shell/route.js";
import { type ConceptTree, FACETS, isGuess } from "./concept-tree.js";
import { flipped, marked } from "./marking.js";
import type { TreeRow } from "./tree-rows.js";
import { useDragging } from "./use-dragging.js";

interface TreeProps {
  tree: ConceptTree;
  rows: TreeRow[];
  /** The index of the selected row, or -1. */
  selected: number;
  /** False for a row that is listed only as the way to a match. */
  isMatch(row: TreeRow): boolean;
  onSelect(row: TreeRow): void;
  onToggle(iri: string): void;
}

const MARKS = { learned: "Is-a, not reviewed", grouped: "Grouped here, which claims no is-a" };

export const Mark = ({ kind }: { kind: keyof typeof MARKS }): VNode => (
  <span class={`mark ${kind}`} role="img" aria-label={kind} title={MARKS[kind]} />
);

function RowText({ label, concept, edge, proposal, folded, isOpen }: TreeRow): VNode {
  return (
    <>
      <span class={isOpen === undefined ? "leaf" : "twisty"}>{isOpen !== undefined && <Icon name="chevron" />}</span>
      <span class="clipped name">{label}</span>
      {edge?.kind === "instance-of" && <span class="count">instance</span>}
      {edge && isGuess(edge) && !proposal && <Mark kind={edge.kind === "grouped" ? "grouped" : "learned"} />}
      {concept?.facet && <span class="count">{FACETS[concept.facet]}</span>}
      {proposal && !proposal.childIri && <span class="count">new term</span>}
      {folded > 0 && <span class="count loss">{folded} proposed</span>}
      <span class="row end">
        {proposal ? (
          <Probability value={proposal.probability} />
        ) : (
          <span class="count">{concept?.branchApis ? whole(concept.branchApis) : ""}</span>
        )}
      </span>
    </>
  );
}

export function Tree({ tree, rows, selected, isMatch, onSelect, onToggle }: TreeProps): VNode {
  const together = useCell(marked);
  /** The far end of a selection that grows from the selected row. */
  const [reach, setReach] = useState<string>();
  const cursor = together.size ? rows.findIndex(({ key }) => key === reach) : selected;
  const current = rows[cursor] as TreeRow | undefined;
  // The proposals come later than the concepts, and would push the selected row out of sight.
  const sighted = `${current?.key} ${rows.some(({ proposal }) => proposal)}`;
  const opened = tree.get(useRoute().parameters.get("concept") ?? "")?.iri;
  const dragging = useDragging(tree);

  const conceptsOf = (some: TreeRow[]) => some.filter(isMatch).flatMap(({ concept }) => concept?.iri ?? []);
  const pick = (index: number, { shiftKey, ctrlKey, metaKey, type }: MouseEvent | KeyboardEvent) => {
    setReach(rows[index].key);
    if (shiftKey && selected >= 0) {
      marked.set(new Set(conceptsOf(rows.slice(Math.min(selected, index), Math.max(selected, index) + 1))));
    } else if ((ctrlKey || metaKey) && type === "click") {
      const own = opened ? [opened] : [];
      marked.set(
        flipped(together.size ? together : new Set(own), rows[index].concept ? [rows[index].concept.iri] : []),
      );
    } else onSelect(rows[index]);
  };

  const onKey = (event: KeyboardEvent) => {
    if (event.key === "a" && (event.ctrlKey || event.metaKey)) marked.set(new Set(conceptsOf(rows)));
    else if (!current || (event.key !== "ArrowLeft" && event.key !== "ArrowRight")) return;
    else if (current.concept && current.isOpen === (event.key === "ArrowLeft")) onToggle(current.concept.iri);
    else if (event.key === "ArrowLeft")
      pick(current.above ? rows.findIndex(({ key }) => key === current.above) : cursor, event);
    else if (current.isOpen) pick(cursor + 1, event);
    event.preventDefault();
  };

  const attributesOf = (index: number): ComponentProps<"div"> => {
    const row = rows[index];
    const iri = row.concept?.iri;
    return {
      role: "treeitem",
      class: ["line", row.proposal && "proposed", row.edge?.kind === "grouped" && "grouped"].filter(Boolean).join(" "),
      style: { "--depth": row.depth, "--strength": row.proposal?.probability },
      "aria-level": row.depth + 1,
      "aria-expanded": row.isOpen,
      "aria-selected": together.size ? together.has(iri ?? "") : index === selected,
      onClick: (event) => (iri && (event.target as Element).closest(".twisty") ? onToggle(iri) : pick(index, event)),
      ...(iri && { ...dragging.source(iri), ...dragging.target(row.key, iri) }),
      children: <RowText {...row} />,
    };
  };

  return (
    <div class="pane tree-frame">
      <LongList
        role="tree"
        label="Concepts"
        isMultiple
        rowHeight={26}
        length={rows.length}
        selected={cursor}
        sighted={sighted}
        keyOf={(index) => rows[index].key}
        row={attributesOf}
        onSelect={pick}
        onKey={onKey}
      />
      {dragging.isDragging && (
        <div class="box to-top" {...dragging.target("top")}>
          Drop here to move it to the top
        </div>
      )}
    </div>
  );
}
