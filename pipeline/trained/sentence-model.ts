import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { codeOf, messageOf, TagloomError } from "../errors.js";

/** Gives a text's vector, of unit length. */
export type SentenceModel = (text: string) => Promise<Float32Array>;

/** What is used of the runtime. It may not be installed, so its own types cannot be imported. */
interface Runtime {
  env: { cacheDir: string };
  pipeline(
    task: "feature-extraction",
    model: string,
    options: object,
  ): Promise<(text: string, options: object) => Promise<{ data: Float32Array }>>;
}

const RUNTIME = "@huggingface/transformers";
const TURN_OFF = "`tagloom config --embeddings off` goes on without a model.";

async function importRuntime(): Promise<Runtime> {
  try {
    return await import(RUNTIME);
  } catch (error) {
    if (codeOf(error) !== "ERR_MODULE_NOT_FOUND") throw error;
    const install = `\`npm install ${RUNTIME}\` (about 475 MB), with --global if that is how Tagloom was installed`;
    throw new TagloomError("project", `--embeddings needs a package beside Tagloom: ${install}. ${TURN_OFF}`);
  }
}

/** `name` is a model on the Hugging Face hub, which is downloaded once, or the absolute path of a folder. */
export async function loadSentenceModel(name: string, progress: (message: string) => void): Promise<SentenceModel> {
  const { env, pipeline } = await importRuntime();
  env.cacheDir = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "tagloom", "models");
  const folder = isAbsolute(name) ? name : join(env.cacheDir, name);
  const has = (file: string) => existsSync(join(folder, "onnx", file));
  const stored = has("model_quantized.onnx") ? "q8" : has("model.onnx") ? "fp32" : undefined;
  if (isAbsolute(name) && !stored) {
    const advice = "Put the model back, or name its new place with `tagloom config --embeddings DIR`.";
    throw new TagloomError(
      "project",
      `${name} has no onnx/model.onnx or onnx/model_quantized.onnx. ${advice} ${TURN_OFF}`,
    );
  }
  let shown = -1;
  const onDownload = ({ status, progress: percent }: { status: string; progress: number }) => {
    if (status !== "progress_total" || Math.floor(percent / 20) <= shown) return;
    shown = Math.floor(percent / 20);
    progress(`Downloading ${name} into ${env.cacheDir}: ${Math.round(percent)}%`);
  };
  const load = (dtype: string) =>
    pipeline("feature-extraction", name, {
      dtype,
      progress_callback: stored ? undefined : onDownload,
      // By default idle threads spin, which starves all else on a small machine.
      session_options: { extra: { session: { intra_op: { allow_spinning: "0" } } } },
    });
  try {
    // Not every model comes in 8 bits.
    const extract = await (stored ? load(stored) : load("q8").catch(() => load("fp32")));
    // One text at a time is as fast as a batch, in which an 8-bit vector would depend on the other texts.
    return async (text) => (await extract(text, { pooling: "mean", normalize: true })).data;
  } catch (error) {
    const advice = isAbsolute(name)
      ? "Its folder needs config.json, the tokenizer's files and ONNX weights."
      : `It must be on huggingface.co with ONNX weights, and is downloaded again when ${folder} is missing.`;
    const cause = messageOf(error).replace(/\.?$/, ".");
    throw new TagloomError("remote", `Could not load the model ${name}: ${cause} ${advice} ${TURN_OFF}`, {
      cause: error,
    });
  }
}
