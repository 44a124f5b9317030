import { obtain } from "../../collections.js";
import type { Manifest } from "../folder/manifest.js";
import type { Engine } from "./engine.js";

async function startEngine({ id, settings: { store } }: Manifest): Promise<Engine> {
  if (store) return new (await import("../external/external-engine.js")).ExternalEngine(store, id);
  return new (await import("./embedded-engine.js")).EmbeddedEngine();
}

/** A project's query engines, each loaded when a query first needs it. */
export class Engines {
  readonly #byStore = new Map<string | undefined, Promise<Engine>>();

  for(manifest: Manifest): Promise<Engine> {
    return obtain(this.#byStore, manifest.settings.store, () => startEngine(manifest));
  }

  async close(): Promise<void> {
    const engines = [...this.#byStore.values()];
    this.#byStore.clear();
    for (const engine of engines) (await engine).close();
  }
}
