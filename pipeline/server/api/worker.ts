import { proposals } from "../../actions/proposals.js";
import { search } from "../../actions/search.js";
import { similar } from "../../actions/similar.js";
import { suggest, suggestForApis } from "../../actions/suggest.js";
import type { Graphs } from "../../store/graphs.js";
import { graphsOf, orRefusal, type Snapshot } from "../snapshot.js";
import { matchConcepts } from "./match-concepts.js";

const ACTIONS = { proposals, search, similar, suggest, suggestForApis, matchConcepts };

export type Actions = typeof ACTIONS;

export function call({
  snapshot,
  name,
  args,
}: {
  snapshot: Snapshot;
  name: keyof Actions;
  args: unknown[];
}): Promise<unknown> {
  const action = ACTIONS[name] as (graphs: Graphs, ...args: unknown[]) => Promise<unknown>;
  return orRefusal(() => action(graphsOf(snapshot), ...args));
}
