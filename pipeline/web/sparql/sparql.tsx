import type Yasgui from "@zazuko/yasgui";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SavedQuery } from "../../actions/query.js";
import { ask } from "../parts/dialog.js";
import { TextField } from "../parts/fields.js";
import { IndexList } from "../parts/index-list.js";
import { Panes } from "../parts/layout.js";
import { Await } from "../parts/states.js";
import { useCall } from "../shell/project.js";
import { linkTo, useRoute } from "../shell/route.js";
import { createEditor, openQuery } from "./editor.js";
import "./sparql.css";

const FIRST_QUERY = `# The prefixes skos:, dcat:, dct:, tl: and others are built in.
SELECT ?label (COUNT(?api) AS ?apis) WHERE {
  ?api dcat:theme ?concept .
  ?concept skos:prefLabel ?label .
}
GROUP BY ?concept ?label
ORDER BY DESC(?apis) ?label
`;

/** A saved query's description ends with its options for the command line. Here its text is edited instead. */
const withoutOptions = (description: string): string => description.replace(/ \(--.*/, "").replaceAll("`", "");

function openExample(editor: Yasgui, { name, description, text }: SavedQuery): void {
  const open = (query: string) => openQuery(editor, name, query.replace(description, withoutOptions(description)));
  if (!/\?endpoint\b/.test(text)) open(text);
  else
    ask({
      title: "Which SPARQL service should it ask?",
      action: "Open the query",
      body: [
        <TextField label="Endpoint" name="endpoint" placeholder="https://dbpedia.org/sparql" required />,
        <p class="quiet">
          The server reaches only the hosts that it was started with: <code>tagloom serve --allow-service HOST</code>
        </p>,
      ],
      async submit({ endpoint }) {
        const address = URL.parse(endpoint.trim());
        if (!address?.protocol.startsWith("http"))
          throw new Error("An endpoint’s address starts with https:// or http://.");
        open(text.replace(/\?endpoint\b/g, () => `<${address.href.replace(/[{}|^`\\]/g, encodeURIComponent)}>`));
      },
    });
}

function Editor({ example }: { example?: SavedQuery }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const editor = useRef<Yasgui | undefined>(undefined);
  useLayoutEffect(() => {
    editor.current = createEditor(frame.current as HTMLElement, FIRST_QUERY);
    return () => editor.current?.destroy();
  }, []);
  useLayoutEffect(() => {
    if (example && editor.current) openExample(editor.current, example);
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
