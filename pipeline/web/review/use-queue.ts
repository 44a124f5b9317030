import { useMemo, useRef, useState } from "preact/hooks";
import type { QueueItem } from "../../actions/queue.js";
import type { Ruling } from "../../decisions/decision.js";
import { decide } from "../shell/decisions.js";
import type { Fetched } from "../shell/project.js";

export interface Queue {
  items: QueueItem[];
  current?: QueueItem;
  select(item: QueueItem): void;
  /** Records rulings on the current item, and goes on to the next without waiting. */
  settle(rulings: Ruling[]): Promise<void>;
}

/**
 * The ranking changes under the reviewer after each decision. The current item stays current through that, or a key
 * pressed at the wrong moment would decide something that was never read. The next item is then the best one, not
 * counting as many as the reviewer chose to pass over.
 */
export function useQueue({ value, revision = 0 }: Fetched<QueueItem[]>, threshold: number): Queue {
  /** For each decided item, the first revision that no longer lists it. */
  const [settled, setSettled] = useState<ReadonlyMap<string, number>>(new Map());
  const [passedOver, setPassedOver] = useState({ count: 0 });
  const currentId = useRef<string | undefined>(undefined);
  const items = useMemo(
    () => (value ?? []).filter(({ id, score }) => score >= threshold && revision >= (settled.get(id) ?? 0)),
    [value, revision, settled, threshold],
  );
  const current =
    items.find(({ id }) => id === currentId.current) ?? items[Math.min(passedOver.count, items.length - 1)];
  currentId.current = current?.id;

  // What an undo brings back is what the reviewer wants to look at again.
  const returned = items.find(({ id }) => settled.has(id));
  if (returned) {
    currentId.current = returned.id;
    setSettled(new Map([...settled].filter(([id]) => id !== returned.id)));
  }

  const hide = (id: string, until: number) => setSettled((before) => new Map(before).set(id, until));
  return {
    items,
    current,
    select(item) {
      currentId.current = item.id;
      setPassedOver({ count: items.findIndex(({ id }) => id === item.id) });
    },
    async settle(rulings) {
      hide(current.id, Number.POSITIVE_INFINITY);
      try {
        hide(current.id, await decide(...rulings));
      } catch (error) {
        hide(current.id, 0);
        throw error;
      }
    },
  };
}
