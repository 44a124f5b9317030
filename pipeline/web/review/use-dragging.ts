import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { attempt } from "../shell/notices.js";
import type { ConceptTree } from "./concept-tree.js";
import { move } from "./edit-dialogs.js";
import { marked } from "./marking.js";

type Attributes = ComponentProps<"div">;

interface Dragging {
  isDragging: boolean;
  /** What lets a concept be dragged, with all that are selected with it. */
  source(iri: string): Attributes;
  /** What makes an element take them under `parent`, or to the top. */
  target(key: string, parent?: string): Attributes;
}

export function useDragging(tree: ConceptTree): Dragging {
  const [dragged, setDragged] = useState<string[]>();
  const [over, setOver] = useState<string>();
  const end = () => {
    setDragged(undefined);
    setOver(undefined);
  };
  return {
    isDragging: dragged !== undefined,
    source: (iri) => ({
      draggable: true,
      onDragStart(event) {
        event.dataTransfer?.setData("text/plain", tree.get(iri)?.label ?? "");
        setDragged(marked.value.has(iri) ? [...marked.value] : [iri]);
      },
      onDragEnd: end,
    }),
    target(key, parent) {
      if (!dragged || (parent && dragged.includes(parent))) return {};
      return {
        "data-drop": over === key || undefined,
        onDragOver(event) {
          event.preventDefault();
          setOver(key);
        },
        onDragLeave: () => setOver(undefined),
        onDrop(event) {
          event.preventDefault();
          end();
          attempt(() => move({ tree, iris: dragged }, parent));
        },
      };
    },
  };
}
