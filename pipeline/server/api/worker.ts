import { OPERATIONS, type OperationName } from "../../actions/operations.js";
import { TagloomError } from "../../errors.js";
import { orRefusal } from "../failures.js";
import { graphsOf, projectAt, type Snapshot } from "../snapshot.js";

export interface OperationTask {
  snapshot: Snapshot;
  name: OperationName;
  input: unknown;
  /** The paths of uploaded files, by id. */
  uploads?: ReadonlyMap<string, string>;
}

export function call({ snapshot, name, input, uploads }: OperationTask): Promise<unknown> {
  function uploaded(id: string): string {
    const path = uploads?.get(id);
    if (!path) throw new TagloomError("not-found", "The server no longer has this file. Add it again.");
    return path;
  }
  const means = { view: graphsOf(snapshot), project: projectAt(snapshot), uploaded };
  return orRefusal(async () => ({ value: await OPERATIONS[name].run(input, means) }));
}
