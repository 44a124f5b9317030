import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Probability } from "../parts/controls.js";
import { decimal, whole } from "../parts/format.js";
import { Icon } from "../parts/icon.js";
import { indexAfterKey, useWindow } from "../parts/use-window.js";
import { edit } from "../shell/decisions.js";
import { notifyFailure } from "../shell/notices.js";
import type { TreeRow } from "./tree-rows.js";

interface TreeProps {
  rows: TreeRow[];
  /** The index of the selected row, or -1. */
  selected: number;
  onSelect(row: TreeRow): void;
  onToggle(iri: string): void;
}

const ROW_HEIGHT = 26;

function RowText({ label, concept, edge, proposal, folded }: TreeRow): VNode {
  return (
    <>
      <span class="clipped name">{label}</span>
      {edge?.kind === "instance-of" && <span class="aside">instance</span>}
      {edge?.origin === "machine" && !proposal && (
        <span
          class="learned"
          role="img"
          aria-label="learned"
          title={`Learned, with probability ${decimal(edge.probability ?? 0)}, and not yet reviewed`}
        />
      )}
      {proposal && !proposal.subject.iri && <span class="aside">new term</span>}
      {folded > 0 && <span class="aside loss">{folded} proposed</span>}
      <span class="end">
        {proposal ? (
          <Probability value={proposal.score} />
        ) : (
          <span class="count">{concept?.apis ? whole(concept.apis) : ""}</span>
        )}
      </span>
    </>
  );
}

/** Only the rows in sight are in the page. The tree holds the focus, and names its selected row to a screen reader. */
export function Tree({ rows, selected, onSelect, onToggle }: TreeProps): VNode {
  const current = rows[selected] as TreeRow | undefined;
  // The proposals come later than the concepts, and would push the selected row out of sight.
  const sighted = `${current?.key} ${rows.some(({ proposal }) => proposal)}`;
  const { scroller, first, end } = useWindow(ROW_HEIGHT, { index: selected, key: sighted });
  const [drag, setDrag] = useState<{ row: TreeRow; over?: string }>();

  const onKeyDown = (event: KeyboardEvent) => {
    const next = indexAfterKey(event.key, selected, rows.length);
    if (next !== undefined) onSelect(rows[next]);
    else if (!current || (event.key !== "ArrowLeft" && event.key !== "ArrowRight")) return;
    else if (current.concept && current.isOpen === (event.key === "ArrowLeft")) onToggle(current.concept.iri);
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
        edit({ edit: "move", concept, parent, kind: drag.row.edge?.kind }).catch(notifyFailure);
      },
    };
  };

  const onClick = ({ target }: MouseEvent) => {
    const row = rows[Number((target as Element).closest<HTMLElement>("[data-index]")?.dataset.index)];
    if (row?.concept && (target as Element).closest(".twisty")) onToggle(row.concept.iri);
    else if (row) onSelect(row);
  };

  return (
    <div class="tree-frame">
      <div
        ref={scroller}
        class="scroll tree"
        role="tree"
        tabIndex={0}
        aria-label="Concepts"
        aria-activedescendant={selected >= first && selected < end ? `tree-row-${selected}` : undefined}
        onKeyDown={onKeyDown}
        onClick={onClick}
        onDragEnd={() => setDrag(undefined)}
      >
        <div style={{ height: `${rows.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
          {rows.slice(first, end).map((row, offset) => (
            // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus, as rows come and go
            <div
              key={row.key}
              id={`tree-row-${first + offset}`}
              data-index={first + offset}
              class={row.proposal ? "line proposed" : "line"}
              style={{
                height: `${ROW_HEIGHT}px`,
                lineHeight: `${ROW_HEIGHT}px`,
                "--depth": row.depth,
                "--strength": row.proposal?.score,
              }}
              role="treeitem"
              aria-level={row.depth + 1}
              aria-expanded={row.isOpen}
              aria-selected={row === current}
              draggable={Boolean(row.concept)}
              onDragStart={(event) => {
                event.dataTransfer?.setData("text/plain", row.label);
                setDrag({ row });
              }}
              {...(row.concept && dropTarget(row.key, row.concept.iri))}
            >
              <span class={row.isOpen === undefined ? "leaf" : "twisty"}>
                {row.isOpen !== undefined && <Icon name="chevron" />}
              </span>
              <RowText {...row} />
            </div>
          ))}
        </div>
      </div>
      {drag?.row.edge && (
        <p class="to-top" {...dropTarget("top")}>
          Drop here to move it to the top
        </p>
      )}
    </div>
  );
}
