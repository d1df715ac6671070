import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import envPaths from "env-paths";
import { SkilltwinError } from "../base/errors.js";
import type { OnProgress } from "../base/progress.js";

export interface ModelFiles {
  tokenizer: string;
  tokenizerConfig: string;
  weights: string;
}

const DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2";
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
/** The quantised weights are a quarter of the size. */
const WEIGHTS = ["onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx"];
const STALL_MS = 60_000;

export function modelError(model: string, cause: string): SkilltwinError {
  return new SkilltwinError(
    `Cannot load the model ${model === "default" ? DEFAULT_MODEL : model}: ${cause}. Give --model a folder with tokenizer.json, tokenizer_config.json and onnx/model.onnx, or do without: --model none.`,
  );
}

/** From a folder if there is one of that name, else from Hugging Face, once. */
export async function locateModel(model: string, cwd: string, onProgress?: OnProgress): Promise<ModelFiles> {
  const name = model === "default" ? DEFAULT_MODEL : model;
  const isLocal = statSync(path.resolve(cwd, name), { throwIfNoEntry: false })?.isDirectory() && model !== "default";
  if (!isLocal && !HUB_NAME.test(name)) throw modelError(name, "it is neither a folder nor a name such as owner/model");
  const folder = isLocal
    ? path.resolve(cwd, name)
    : path.join(envPaths("skilltwin", { suffix: "" }).cache, "models", name);

  const obtain = async (choices: string[]) => {
    const present = choices.find((file) => existsSync(path.join(folder, file)));
    if (present) return path.join(folder, present);
    for (const file of isLocal ? [] : choices) {
      if (await download(name, file, path.join(folder, file), onProgress)) return path.join(folder, file);
    }
    throw modelError(name, `it has no ${choices.length > 1 ? "ONNX weights" : choices[0]}`);
  };
  return {
    tokenizer: await obtain(["tokenizer.json"]),
    tokenizerConfig: await obtain(["tokenizer_config.json"]),
    weights: await obtain(WEIGHTS),
  };
}

/** False when the model has no such file. */
async function download(name: string, file: string, target: string, onProgress?: OnProgress): Promise<boolean> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const partial = `${target}.${randomUUID()}.partial`;
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error("the download stalled")), STALL_MS);
  try {
    const response = await fetch(`${hub}/${name}/resolve/main/${file}`, { signal: stalled.signal });
    if (response.status === 404) return false;
    if (!response.ok || !response.body) throw new Error(`${hub} answered ${response.status}; check the model's name`);
    const total = Math.ceil(Number(response.headers.get("content-length")) / 1024);
    let bytes = 0;
    const count = async function* (chunks: AsyncIterable<Uint8Array>) {
      for await (const chunk of chunks) {
        timer.refresh();
        bytes += chunk.length;
        onProgress?.({ stage: `Downloading ${name} (kB)`, done: Math.ceil(bytes / 1024), total });
        yield chunk;
      }
    };
    mkdirSync(path.dirname(target), { recursive: true });
    await pipeline(count(response.body), createWriteStream(partial));
    renameSync(partial, target);
    return true;
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    const { message, cause } = error as Error;
    throw modelError(name, cause instanceof Error ? `${hub} could not be reached (${cause.message})` : message);
  } finally {
    clearTimeout(timer);
  }
}
