import { setFlagsFromString } from "node:v8";

/**
 * A command lives for seconds, and V8 would spend half of its processor time optimising code that is nearly done.
 * These flags make it optimise later and inline less. They are those of Node 20's V8; later ones have a cheaper tier.
 */
export function tuneCompiler(): void {
  if (!process.versions.v8.startsWith("11.")) return;
  setFlagsFromString(
    "--interrupt-budget=400000 --max-inlined-bytecode-size-cumulative=300 --wasm-tiering-budget=30000000",
  );
}
