import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { downloadFile, HubApiError, InvalidApiResponseFormatError } from "@huggingface/hub";
import { type Dispatcher, EnvHttpProxyAgent, interceptors, fetch as undiciFetch } from "undici";
import { tryParseJson } from "../base/loose-json.js";
import type { OnProgress } from "../base/progress.js";

interface Download {
  name: string;
  revision: string;
  /** Of each list, the first that the model has. */
  files: string[][];
  folder: string;
  /** Throws if what has arrived is not a whole model. */
  check(folder: string): void;
  onProgress?: OnProgress;
}

const STALL_MS = 60_000;
/** A host that cannot be reached at all is not tried again, so that a machine without a network is told at once. */
const RETRY = { maxRetries: 4, maxTimeout: 60_000, errorCodes: ["ECONNRESET"] };

/** The folder appears whole or not at all. */
export async function downloadModel({ name, revision, files, folder, check, onProgress }: Download): Promise<void> {
  const hubUrl = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const agent = new EnvHttpProxyAgent({ headersTimeout: STALL_MS, bodyTimeout: STALL_MS });
  const source = {
    repo: name,
    revision,
    hubUrl,
    xet: false,
    fetch: hubFetch(hubUrl, agent.compose(interceptors.retry(RETRY))),
  };
  mkdirSync(path.dirname(folder), { recursive: true });
  const partial = mkdtempSync(`${folder}.partial-`);
  try {
    for (const choices of files) {
      for (const file of choices) {
        const blob = await downloadFile({ ...source, path: file }).catch((error) => {
          if (error instanceof HubApiError && error.statusCode === 404) return null;
          throw error;
        });
        if (!blob) continue;
        const report = (done: number) =>
          onProgress?.({ stage: `Downloading ${name} (kB)`, done, total: Math.ceil(blob.size / 1024) });
        mkdirSync(path.dirname(path.join(partial, file)), { recursive: true });
        writeFileSync(path.join(partial, file), await receive(blob, file, report));
        break;
      }
    }
    check(partial);
    // Another process may have been quicker.
    if (!existsSync(folder)) renameSync(partial, folder);
  } catch (error) {
    throw explained(error, hubUrl);
  } finally {
    rmSync(partial, { recursive: true, force: true });
    await agent.destroy();
  }
}

/** Adds the proxy, the retries and the token. The client would refuse a mirror's token, which has no "hf_". */
function hubFetch(hubUrl: string, dispatcher: Dispatcher): typeof fetch {
  return async (url, init) => {
    const headers = Object.fromEntries(new Headers(init?.headers));
    const token = new URL(`${url}`).origin === new URL(hubUrl).origin && process.env.HF_TOKEN;
    if (token) headers.authorization = `Bearer ${token}`;
    const response = await undiciFetch(`${url}`, { headers, dispatcher });
    // Some mirrors send no ETag with a range. The client insists on one, and makes no use of it here.
    const answered = { etag: '""', ...Object.fromEntries(response.headers) };
    return new Response(response.body, { status: response.status, headers: answered });
  };
}

async function receive(blob: Blob, file: string, report: (kilobytes: number) => void): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of blob.stream()) {
    chunks.push(chunk);
    length += chunk.length;
    report(Math.ceil(length / 1024));
  }
  const bytes = Buffer.concat(chunks);
  // A proxy may answer with a page of its own. ONNX starts with field 1, its version.
  const isSound = file.endsWith(".json") ? tryParseJson(bytes.toString()) !== undefined : bytes[0] === 0x08;
  if (!isSound || length !== blob.size) throw new Error(`what arrived as ${file} is something else`);
  return bytes;
}

function explained(error: unknown, hubUrl: string): Error {
  if (!(error instanceof Error)) return new Error(`the download failed (${error})`);
  const { origin } = new URL(hubUrl);
  if (error instanceof HubApiError)
    return new Error(`${origin} answered ${error.statusCode}; check the model's name, and HF_TOKEN`);
  if (error instanceof InvalidApiResponseFormatError) return new Error(`${origin} did not answer as a model hub does`);
  return error.cause instanceof Error ? new Error(`${origin} could not be reached (${error.cause.message})`) : error;
}
