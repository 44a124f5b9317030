import { publicWorkingView } from "../actions/public-view.js";
import { graphsOf, projectAt, type Snapshot, snapshotOf } from "./snapshot.js";

/** Runs in a worker, since a filtered view trains its topics again. */
export async function publicSnapshot(stored: Snapshot): Promise<Snapshot> {
  return snapshotOf(projectAt(stored), await publicWorkingView(graphsOf(stored)));
}
