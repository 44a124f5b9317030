import type Yasgui from "@zazuko/yasgui";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SavedQuery } from "../../actions/query.js";
import { IndexList } from "../parts/index-list.js";
import { Panes } from "../parts/layout.js";
import { Await } from "../parts/states.js";
import { useCall } from "../shell/project.js";
import { linkTo, useRoute } from "../shell/route.js";
import { createEditor, openQuery } from "./editor.js";
import "./sparql.css";

const FIRST_QUERY = `PREFIX dcat: <http://www.w3.org/ns/dcat#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>

SELECT ?label (COUNT(?api) AS ?apis) WHERE {
  ?api dcat:theme ?concept .
  ?concept skos:prefLabel ?label .
}
GROUP BY ?concept ?label
ORDER BY DESC(?apis) ?label
`;

/** A saved query's description ends with its options for the command line. Here its text is edited instead. */
const withoutOptions = (description: string): string =>
  description
    .replace(/ \(--bind.*/, "")
    .replace(/ \(--endpoint.*/, ". Put a host that --allow-service permits in place of ?endpoint")
    .replaceAll("`", "");

function Editor({ example }: { example?: SavedQuery }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const editor = useRef<Yasgui | undefined>(undefined);
  useLayoutEffect(() => {
    editor.current = createEditor(frame.current as HTMLElement, FIRST_QUERY);
    return () => editor.current?.destroy();
  }, []);
  useLayoutEffect(() => {
    if (example && editor.current) openQuery(editor.current, example.name, example.text);
  }, [example?.name]);
  return <div ref={frame} class="scroll editor" />;
}

export default function Sparql(): VNode {
  const examples = useCall("savedQueries", {});
  const chosen = useRoute().parameters.get("example");
  const list = (queries: SavedQuery[]) => (
    <IndexList
      label="Examples"
      entries={queries.map(({ name, description }) => ({
        href: linkTo("sparql", { example: name }),
        label: name,
        detail: withoutOptions(description),
        isCurrent: name === chosen,
      }))}
    />
  );
  return (
    <Panes side={<Await loaded={examples}>{list}</Await>}>
      <Editor example={examples.value?.find(({ name }) => name === chosen)} />
    </Panes>
  );
}
