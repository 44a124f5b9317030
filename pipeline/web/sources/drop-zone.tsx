import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "../parts/icon.js";

/** Takes files that are chosen, or dropped anywhere on the page. */
export function DropZone({ onFiles }: { onFiles(files: File[]): void }): VNode {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") onFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, [onFiles]);
  return (
    <label class={isOver ? "box drop-zone over" : "box drop-zone"}>
      <Icon name="upload" />
      <b>Drop files here, or choose them</b>
      <span class="quiet">
        A catalogue in CSV, Excel, JSON, YAML, OpenAPI or DCAT; an ontology in RDF; documents in text, Markdown or HTML
      </span>
      <input
        type="file"
        multiple
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}
