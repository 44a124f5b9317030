import type { VNode } from "preact";
import { Button, IconButton } from "../parts/button.js";
import { chips } from "../parts/chips.js";
import { counted } from "../parts/format.js";
import { Heading } from "../parts/layout.js";
import { useShortcuts } from "../shell/shortcuts.js";
import { askToAccept, askToDrop, askToMerge, askToMove, type Chosen } from "./edit-dialogs.js";
import { guessesAbove } from "./edits.js";
import { flipped, marked, unmark } from "./marking.js";

const EDITS = [
  { key: "p", label: "Move", open: askToMove },
  { key: "m", label: "Merge", open: askToMerge },
  { key: "Delete", label: "Drop", open: askToDrop },
];

/** What can be done to one concept and to many alike. */
export function EditButtons(chosen: Chosen): VNode[] {
  return EDITS.map(({ key, label, open }) => (
    <Button key={key} shortcut={key} run={() => open(chosen)}>
      {label}
    </Button>
  ));
}

export function SelectionCard({ tree, iris }: Chosen): VNode {
  useShortcuts({ Escape: unmark });
  const guesses = guessesAbove(tree, iris);
  const listed = iris.map((iri) => {
    const label = tree.get(iri)?.label ?? "";
    return { label, removal: { label: `Leave out ${label}`, run: () => marked.set(flipped(marked.value, [iri])) } };
  });
  return (
    <div class="scroll card stack loose">
      <p class="corner">
        <IconButton name="close" label="Select none" run={unmark} />
      </p>
      <Heading
        title={`${counted(iris.length, "concept")} selected`}
        facts={[`${counted(guesses.length, "place")} not reviewed`]}
      />
      <div class="row answers">
        {guesses.length > 0 && (
          <Button class="primary" shortcut="a" run={() => askToAccept(guesses)}>
            Accept
          </Button>
        )}
        <EditButtons tree={tree} iris={iris} />
      </div>
      {chips(listed)}
    </div>
  );
}
