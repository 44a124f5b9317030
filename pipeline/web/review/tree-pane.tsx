import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Proposal } from "../../actions/proposals.js";
import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import { IconButton } from "../parts/button.js";
import { fitOf } from "../parts/concept-picker.js";
import { focusOn, SearchBox } from "../parts/controls.js";
import { Empty } from "../parts/states.js";
import { adjust, useRoute } from "../shell/route.js";
import type { ConceptTree } from "./concept-tree.js";
import { askToAdd } from "./edit-dialogs.js";
import { flipped } from "./marking.js";
import { Tree } from "./tree.js";
import { type TreeRow, treeRows } from "./tree-rows.js";

interface TreePaneProps {
  tree: ConceptTree;
  proposals: Proposal[];
  /** What is selected: a concept's IRI or, failing that, an item of the queue. */
  concept?: string;
  item?: Proposal;
  onSelect(row: TreeRow): void;
}

/** A tree with more concepts than this starts with its top level. */
const MOST_OPEN = 60;

export function TreePane({ tree, proposals, concept, item, onSelect }: TreePaneProps): VNode {
  const typed = useRoute().parameters.get("find") ?? "";
  const text = typed.trim().toLowerCase();
  const [folding, setFolding] = useState({ isOpen: tree.concepts.length <= MOST_OPEN, but: new Set<string>() });
  const opens = (iri: string) => folding.isOpen !== folding.but.has(iri);
  const flip = (iris: string[]) => setFolding({ ...folding, but: flipped(folding.but, iris) });
  // A concept can stand at several places, and the URL names only the concept.
  const [clicked, setClicked] = useState<string>();
  const fit = (label: string, known?: TaxonomyEntry) => fitOf(known ?? { label, altLabels: [] }, text);
  const rows = useMemo(
    () => treeRows(tree, proposals, { opens, wanted: text ? (label, known) => fit(label, known) >= 0 : undefined }),
    [tree, proposals, folding, text],
  );

  const isPair = !concept && item?.type === "is-a";
  const focus = concept ?? (item?.type === "tag" || item?.standing === "merge" ? item.parentIri : item?.childIri);
  const isSelected = (row: TreeRow) => {
    const isOfFocus = focus !== undefined && row.concept?.iri === focus;
    if (!isPair) return isOfFocus;
    return row.proposal?.id === item.id || (isOfFocus && row.edge?.parent === item.parentIri);
  };
  const atClicked = rows.findIndex((row) => row.key === clicked && isSelected(row));
  const selected = atClicked >= 0 ? atClicked : rows.findIndex(isSelected);

  const parents = isPair ? [item.parentIri ?? ""] : tree.hierarchy.parents(focus ?? "");
  useLayoutEffect(() => {
    if (selected < 0 && !text) flip([...tree.withAncestors(parents)].filter((iri) => !opens(iri)));
  }, [concept, item?.id, text, parents.join()]);

  const select = (row: TreeRow) => {
    setClicked(row.key);
    onSelect(row);
  };
  const isMatch = ({ label, concept: known }: TreeRow) => fit(label, known) >= 0;
  const toMatch = () => {
    const rank = ({ label, concept: known }: TreeRow) => fit(label, known) + (known ? 0 : 4);
    const [best] = rows.filter(isMatch).sort((a, b) => rank(a) - rank(b));
    if (best && text) select(best);
    focusOn("[role=tree]");
  };

  const isAllOpen = folding.isOpen && folding.but.size === 0;
  return (
    <>
      <div class="toolbar">
        <SearchBox label="Find a concept" value={typed} onInput={(find) => adjust({ find })} toMatch={toMatch} />
        <IconButton
          name={isAllOpen ? "collapse" : "expand"}
          label={`${isAllOpen ? "Close" : "Open"} all branches`}
          run={() => setFolding({ isOpen: !isAllOpen, but: new Set() })}
        />
        <IconButton name="plus" label="Add a concept" run={askToAdd} />
      </div>
      {rows.length ? (
        <Tree
          tree={tree}
          rows={rows}
          selected={selected}
          isMatch={isMatch}
          onToggle={(iri) => flip([iri])}
          onSelect={select}
        />
      ) : (
        <Empty title={typed ? "No concept matches" : "No concepts yet"}>
          {!typed && "Add one with +, or make one from a phrase in a document."}
        </Empty>
      )}
    </>
  );
}
