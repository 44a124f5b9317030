import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { QueueItem } from "../../actions/queue.js";
import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import { IconButton } from "../parts/button.js";
import { fitOf } from "../parts/concept-picker.js";
import { SearchBox } from "../parts/controls.js";
import { Empty } from "../parts/states.js";
import { adjust, useRoute } from "../shell/route.js";
import { useShortcuts } from "../shell/shortcuts.js";
import type { ConceptTree } from "./concept-tree.js";
import { askToAdd } from "./edit-dialogs.js";
import { Tree } from "./tree.js";
import { type TreeRow, treeRows } from "./tree-rows.js";

interface TreePaneProps {
  tree: ConceptTree;
  proposals: QueueItem[];
  /** What is selected: a concept's IRI or, failing that, an item of the queue. */
  concept?: string;
  item?: QueueItem;
  onSelect(row: TreeRow): void;
}

export function TreePane({ tree, proposals, concept, item, onSelect }: TreePaneProps): VNode {
  const typed = useRoute().parameters.get("find") ?? "";
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  // A concept can stand at several places, and the URL names only the concept.
  const [clicked, setClicked] = useState<string>();
  const rows = useMemo(() => {
    const text = typed.trim().toLowerCase();
    const wanted = (label: string, known?: TaxonomyEntry) =>
      known ? fitOf(known, text) >= 0 : label.toLowerCase().includes(text);
    return treeRows(tree, proposals, { opens: (iri) => !closed.has(iri), wanted: text ? wanted : undefined });
  }, [tree, proposals, closed, typed]);

  const isPair = item?.ruling.type === "is-a";
  const focus = concept ?? (item?.ruling.type === "tag" ? item.object : item?.subject)?.iri;
  const isSelected = (row: TreeRow) => {
    const isOfFocus = focus !== undefined && row.concept?.iri === focus;
    if (concept || !isPair) return isOfFocus;
    return row.proposal?.id === item.id || (isOfFocus && row.edge?.parent === item.object?.iri);
  };
  const atClicked = rows.findIndex((row) => row.key === clicked && isSelected(row));
  const selected = atClicked >= 0 ? atClicked : rows.findIndex(isSelected);

  useLayoutEffect(() => {
    if (selected >= 0 || closed.size === 0) return;
    const parent = !concept && isPair ? item.object?.iri : undefined;
    const above = tree.hierarchy.ancestors(parent ?? focus ?? "");
    setClosed(new Set([...closed].filter((iri) => iri !== parent && !above.has(iri))));
  }, [concept, item?.id]);

  useShortcuts({ "/": () => document.querySelector<HTMLElement>(".tree-pane input")?.focus() });

  const toggle = (iri: string) =>
    setClosed(new Set(closed.has(iri) ? [...closed].filter((other) => other !== iri) : [...closed, iri]));

  return (
    <>
      <div class="toolbar">
        <SearchBox label="Find a concept" value={typed} onInput={(find) => adjust({ find })} />
        {closed.size ? (
          <IconButton name="expand" label="Open all branches" run={() => setClosed(new Set())} />
        ) : (
          <IconButton
            name="collapse"
            label="Close all branches"
            run={() => setClosed(new Set(tree.concepts.map(({ iri }) => iri)))}
          />
        )}
        <IconButton name="plus" label="Add a concept" run={askToAdd} />
      </div>
      {rows.length ? (
        <Tree
          rows={rows}
          selected={selected}
          onToggle={toggle}
          onSelect={(row) => {
            setClicked(row.key);
            onSelect(row);
          }}
        />
      ) : (
        <Empty title={typed ? "No concept matches" : "No concepts yet"}>
          {!typed && "Add one with +, or make one from a phrase in a document."}
        </Empty>
      )}
    </>
  );
}
