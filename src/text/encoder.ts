import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Tokenizer } from "@huggingface/tokenizers";
// The WebAssembly build runs on every system, and unlike the native one has nothing to download when installed.
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { meanDirection } from "./dense-vector.js";
import type { ModelFiles } from "./model-files.js";

/** Gives a vector of length 1. */
export type Encode = (text: string) => Promise<Float32Array>;

/** What sentence-transformers gives its small models. */
const MAX_TOKENS = 256;
const MAX_CHARACTERS = MAX_TOKENS * 16;
/**
 * How long a WebAssembly function runs before V8 optimises it. By default V8 also optimises the code that only loads
 * the model, which takes four times as long as the loading, and holds up the exit. The kernels still pass this mark.
 */
const TIERING_BUDGET = 500_000_000;

export async function loadEncoder(files: ModelFiles): Promise<Encode> {
  const readJson = (file: string) => JSON.parse(readFileSync(file, "utf8"));
  const tokenizer = new Tokenizer(readJson(files.tokenizer), readJson(files.tokenizerConfig));
  env.logLevel = "error";
  setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET}`);
  const session = await InferenceSession.create(readFileSync(files.weights));

  // One text at a time: a quantised model scales by the whole batch, so a vector would depend on its neighbours.
  return async (text) => {
    const all: number[] = tokenizer.encode(text.slice(0, MAX_CHARACTERS)).ids;
    const ids = all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), ...all.slice(-1)] : all;
    const feeds = session.inputNames.map((input) => {
      const values = input === "input_ids" ? ids : ids.map(() => (input === "attention_mask" ? 1 : 0));
      return [input, new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length])];
    });
    const [output] = Object.values(await session.run(Object.fromEntries(feeds))) as [Tensor];
    return meanDirection(output.data as Float32Array, output.dims.at(-1) as number);
  };
}
