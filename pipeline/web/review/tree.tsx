import type { ComponentProps, VNode } from "preact";
import { useState } from "preact/hooks";
import { Probability } from "../parts/controls.js";
import { decimal, whole } from "../parts/format.js";
import { Icon } from "../parts/icon.js";
import { LongList } from "../parts/long-list.js";
import { edit } from "../shell/decisions.js";
import { attempt } from "../shell/notices.js";
import type { TreeRow } from "./tree-rows.js";

interface TreeProps {
  rows: TreeRow[];
  /** The index of the selected row, or -1. */
  selected: number;
  onSelect(row: TreeRow): void;
  onToggle(iri: string): void;
}

function RowText({ label, concept, edge, proposal, folded, isOpen }: TreeRow): VNode {
  return (
    <>
      <span class={isOpen === undefined ? "leaf" : "twisty"}>{isOpen !== undefined && <Icon name="chevron" />}</span>
      <span class="clipped name">{label}</span>
      {edge?.kind === "instance-of" && <span class="count">instance</span>}
      {edge?.origin === "machine" && !proposal && (
        <span
          class="learned"
          role="img"
          aria-label="learned"
          title={`Learned, with probability ${decimal(edge.probability ?? 0)}, and not yet reviewed`}
        />
      )}
      {proposal && !proposal.subject.iri && <span class="count">new term</span>}
      {folded > 0 && <span class="count loss">{folded} proposed</span>}
      <span class="row end">
        {proposal ? (
          <Probability value={proposal.score} />
        ) : (
          <span class="count">{concept?.apis ? whole(concept.apis) : ""}</span>
        )}
      </span>
    </>
  );
}

export function Tree({ rows, selected, onSelect, onToggle }: TreeProps): VNode {
  const current = rows[selected] as TreeRow | undefined;
  // The proposals come later than the concepts, and would push the selected row out of sight.
  const sighted = `${current?.key} ${rows.some(({ proposal }) => proposal)}`;
  const [drag, setDrag] = useState<{ row: TreeRow; over?: string }>();

  const onKey = (event: KeyboardEvent) => {
    if (!current || (event.key !== "ArrowLeft" && event.key !== "ArrowRight")) return;
    if (current.concept && current.isOpen === (event.key === "ArrowLeft")) onToggle(current.concept.iri);
    else if (event.key === "ArrowLeft") onSelect(rows.find(({ key }) => key === current.above) ?? current);
    else if (current.isOpen) onSelect(rows[selected + 1]);
    event.preventDefault();
  };

  /** What makes an element take a dragged concept under `parent`, or to the top. */
  const dropTarget = (key: string, parent?: string) => {
    const concept = drag?.row.concept?.iri;
    if (!drag || !concept || concept === parent || drag.row.edge?.parent === parent) return {};
    return {
      "data-drop": drag.over === key || undefined,
      onDragOver(event: DragEvent) {
        event.preventDefault();
        if (drag.over !== key) setDrag({ ...drag, over: key });
      },
      onDragLeave: () => setDrag({ row: drag.row }),
      onDrop(event: DragEvent) {
        event.preventDefault();
        setDrag(undefined);
        attempt(() =>
          edit({
            edit: "move",
            concept,
            parent,
            kind: drag.row.edge?.kind === "grouped" ? "broader" : drag.row.edge?.kind,
          }),
        );
      },
    };
  };

  const attributesOf = (row: TreeRow): ComponentProps<"div"> => ({
    role: "treeitem",
    class: row.proposal ? "line proposed" : "line",
    style: { "--depth": row.depth, "--strength": row.proposal?.score },
    "aria-level": row.depth + 1,
    "aria-expanded": row.isOpen,
    draggable: Boolean(row.concept),
    onClick: ({ target }) =>
      row.concept && (target as Element).closest(".twisty") ? onToggle(row.concept.iri) : onSelect(row),
    onDragStart(event) {
      event.dataTransfer?.setData("text/plain", row.label);
      setDrag({ row });
    },
    onDragEnd: () => setDrag(undefined),
    ...(row.concept && dropTarget(row.key, row.concept.iri)),
    children: <RowText {...row} />,
  });

  return (
    <div class="pane tree-frame">
      <LongList
        role="tree"
        label="Concepts"
        rowHeight={26}
        length={rows.length}
        selected={selected}
        sighted={sighted}
        row={(index) => attributesOf(rows[index])}
        onSelect={(index) => onSelect(rows[index])}
        onKey={onKey}
      />
      {drag?.row.edge && (
        <p class="box to-top" {...dropTarget("top")}>
          Drop here to move it to the top
        </p>
      )}
    </div>
  );
}
