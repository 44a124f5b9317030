import { useState } from "preact/hooks";
import type { Fetched } from "./project.js";

interface Settled {
  /** False from the moment that an item is decided until the list knows of that. */
  isOpen(id: string): boolean;
  /** Hides an item while its decision, which gives a revision, is on its way. A refused one comes back. */
  settle(id: string, decision: Promise<number>): Promise<void>;
  /** For each decided item, the first revision that no longer lists it. */
  until: ReadonlyMap<string, number>;
  forget(id: string): void;
}

/** Takes decided items out of a list at once, so that none is decided twice. */
export function useSettled({ revision = 0 }: Fetched<unknown>): Settled {
  const [until, setUntil] = useState<ReadonlyMap<string, number>>(new Map());
  const hide = (id: string, end: number) => setUntil((before) => new Map(before).set(id, end));
  return {
    until,
    isOpen: (id) => revision >= (until.get(id) ?? 0),
    forget: (id) => setUntil((before) => new Map([...before].filter(([other]) => other !== id))),
    async settle(id, decision) {
      hide(id, Number.POSITIVE_INFINITY);
      try {
        hide(id, await decision);
      } catch (error) {
        hide(id, 0);
        throw error;
      }
    },
  };
}
