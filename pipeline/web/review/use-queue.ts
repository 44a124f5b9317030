import { useMemo, useRef, useState } from "preact/hooks";
import type { Proposal } from "../../actions/proposals.js";
import type { OutputOf } from "../../server/workbench/calls.js";
import type { Fetched } from "../shell/project.js";
import { useSettled } from "../shell/settled.js";

export interface Queue {
  items: Proposal[];
  current?: Proposal;
  /** The item that was just rejected, whose next best parents are offered before anything else. */
  unplaced?: Proposal;
  select(item?: Proposal): void;
  /** Goes on from an item without waiting for its decision, which gives a revision. */
  settle(item: Proposal, decision: Promise<number>, isRejected?: boolean): Promise<void>;
}

/**
 * The ranking changes under the reviewer after each decision. The current item stays current through that, or a key
 * pressed at the wrong moment would decide something that was never read. The next item is then the best one, not
 * counting as many as the reviewer chose to pass over.
 */
export function useQueue(loaded: Fetched<OutputOf<"review">>, threshold: number): Queue {
  const settled = useSettled(loaded);
  const [{ passedOver, unplaced }, setPlace] = useState<{ passedOver: number; unplaced?: Proposal }>({ passedOver: 0 });
  const currentId = useRef<string | undefined>(undefined);
  const items = useMemo(
    () =>
      (loaded.value?.proposals ?? []).filter(({ id, probability }) => probability >= threshold && settled.isOpen(id)),
    [loaded.value, loaded.revision, settled.until, threshold],
  );
  const current = items.find(({ id }) => id === currentId.current) ?? items[Math.min(passedOver, items.length - 1)];
  currentId.current = current?.id;

  // What an undo brings back is what the reviewer wants to look at again.
  const returned = items.find(({ id }) => settled.until.has(id));
  if (returned) {
    currentId.current = returned.id;
    settled.forget(returned.id);
    setPlace({ passedOver });
  }

  return {
    items,
    current,
    unplaced,
    select(item) {
      currentId.current = item?.id;
      setPlace({ passedOver: item ? items.findIndex(({ id }) => id === item.id) : 0 });
    },
    settle(item, decision, isRejected) {
      setPlace({ passedOver, unplaced: isRejected && item.alternatives.length > 0 ? item : undefined });
      return settled.settle(item.id, decision);
    },
  };
}
