import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { sectionsOf } from "../../actions/changes/wording.js";
import { Button } from "../parts/button.js";
import { moment } from "../parts/format.js";
import { Heading } from "../parts/layout.js";
import { Await } from "../parts/states.js";
import { useCall } from "../shell/project.js";
import { ChangeLists } from "./change-lists.js";

const PAGE = 500;

export default function ChangesPage(): VNode {
  const [top, setTop] = useState(PAGE);
  return (
    <Await loaded={useCall("changes", { top })}>
      {(changes) => (
        <div class="scroll centring">
          <div class="page stack loose">
            <Heading title="What the last import or run changed" facts={[changes.time && moment(changes.time)]} />
            <ChangeLists changes={changes} mostOpen={60} />
            {sectionsOf(changes).some(({ more }) => more > 0) && (
              <p>
                <Button run={() => setTop(top + PAGE)}>Show more of each list</Button>
              </p>
            )}
          </div>
        </div>
      )}
    </Await>
  );
}
