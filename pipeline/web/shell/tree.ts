import { useMemo } from "preact/hooks";
import { ConceptTree } from "../review/concept-tree.js";
import { type Fetched, useCall } from "./project.js";

/** The project's tree, which is empty until it has come. */
export function useTree(): { tree: ConceptTree; loaded: Fetched<unknown> } {
  const loaded = useCall("taxonomy", {});
  return { loaded, tree: useMemo(() => new ConceptTree(loaded.value ?? []), [loaded.value]) };
}
