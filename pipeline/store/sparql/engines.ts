import { obtain } from "../../collections.js";
import type { Manifest } from "../folder/manifest.js";
import type { Engine } from "./engine.js";

/** A project's query engines, each loaded when a query first needs it. */
export class Engines {
  readonly #byStore = new Map<string | undefined, Promise<Engine>>();

  for({ settings }: Manifest): Promise<Engine> {
    return obtain(
      this.#byStore,
      settings.store,
      async () => new (await import("./embedded-engine.js")).EmbeddedEngine(),
    );
  }

  async close(): Promise<void> {
    const engines = [...this.#byStore.values()];
    this.#byStore.clear();
    for (const engine of engines) (await engine).close();
  }
}
