import { setFlagsFromString } from "node:v8";

const FLAGS = [
  // Optimise later, and at less cost.
  "--interrupt-budget=500000",
  "--max-inlined-bytecode-size-cumulative=300",
  "--no-turbo-loop-peeling",
  "--wasm-tiering-budget=30000000",
  // Leave the interpreter without waiting for a batch.
  "--baseline-batch-compilation-threshold=0",
  // Give young objects their full room at once.
  "--semi-space-growth-factor=16",
];

/**
 * A command lives for seconds, and V8 would spend half of its processor time optimising code that is nearly done.
 * The flags are those of Node 20's V8; later ones have a cheaper tier.
 */
export function tuneCompiler(): void {
  if (process.versions.v8.startsWith("11.")) setFlagsFromString(FLAGS.join(" "));
}
