import { messageOf, TagloomError } from "../../errors.js";
import type { TaskMessage } from "./background.js";
import { TASKS } from "./tasks.js";

process.once("disconnect", () => process.exit());

process.once("message", async ({ name, input }: { name: keyof typeof TASKS; input: unknown[] }) => {
  const task = TASKS[name] as (...input: unknown[]) => Promise<unknown>;
  const outcome: TaskMessage = await task(...input).then(
    (result) => ({ result }),
    (error) => ({ failure: messageOf(error), kind: error instanceof TagloomError ? error.kind : undefined }),
  );
  process.send?.(outcome, () => process.exit());
});
