import type { VNode } from "preact";
import { Tabs } from "../parts/controls.js";
import { Await, Empty } from "../parts/states.js";
import { Cell, useCell } from "../shell/cell.js";
import { status, useCall } from "../shell/project.js";
import { linkTo, useRoute } from "../shell/route.js";
import { Advice } from "./advice.js";
import { ApiPage } from "./api-page.js";
import { PlacementPage } from "./placement.js";
import "./catalogue.css";
import { Results } from "./results.js";

/** Still there after a look at one of the similar APIs. */
const pasted = new Cell("");

function TagAText(): VNode {
  const text = useCell(pasted);
  return (
    <div class="page stack loose">
      <label class="field">
        The description of an API
        <textarea
          rows={5}
          placeholder="Paste it here"
          value={text}
          onInput={(event) => pasted.set(event.currentTarget.value)}
        />
      </label>
      {text.trim() ? (
        <Advice subject={{ text }} />
      ) : (
        <p class="quiet">Its tags, its topics and the APIs most like it appear as you type. Nothing is saved.</p>
      )}
    </div>
  );
}

const TOOLS = [
  { name: "place", label: "Place untagged APIs", Page: PlacementPage },
  { name: "suggest", label: "Tag a description", Page: TagAText },
];

export default function Catalogue(): VNode {
  const { parameters } = useRoute();
  const api = parameters.get("api");
  const opened = useCall("api", api ? { api } : undefined);
  const tool = TOOLS.find(({ name }) => name === parameters.get("tool"));
  if (!useCell(status).value?.sources.some(({ kind }) => kind === "catalogue")) {
    return (
      <Empty title="No catalogue yet">
        <a href={linkTo("sources")}>Add one</a>
      </Empty>
    );
  }
  const tabs = [undefined, ...TOOLS].map((one) => ({
    label: one?.label ?? "APIs",
    href: linkTo("catalogue", { tool: one?.name }),
    isCurrent: one === tool,
  }));
  return (
    <>
      <div class="toolbar">
        <Tabs label="Tools" tabs={tabs} />
      </div>
      {api || tool ? (
        <div class="scroll centring" key={api}>
          {api ? (
            <Await loaded={opened}>{(found) => <ApiPage key={found.iri} {...found} />}</Await>
          ) : (
            tool && <tool.Page />
          )}
        </div>
      ) : (
        <Results />
      )}
    </>
  );
}
