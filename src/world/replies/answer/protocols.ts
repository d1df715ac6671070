import type { Json } from "./json.js";

/** The parts of a request's JSON body that decide which protocol it speaks. */
export interface Body {
  jsonrpc?: string;
  id?: Json;
  method?: string;
  params?: { protocolVersion?: string };
  input?: Json;
  stream?: boolean;
  messages?: Json;
}

interface Convention {
  json: Json;
  /** What is sent, as server-sent events, when the request asks for a stream. */
  events?: Json[];
}

const ANSWER = "This is the answer of the model.";
const MODEL = "sample-model";
const MESSAGE = { role: "assistant", content: ANSWER };
const USAGE = { prompt_tokens: 12, completion_tokens: 8, input_tokens: 12, output_tokens: 8, total_tokens: 20 };
const TEXT = { type: "text", text: ANSWER };
const EMBEDDING = [0.5, -0.25, 0.125, 0.75];

const BY_PATH: [RegExp, (body: Body) => Convention | undefined][] = [
  [
    /\/completions$/,
    () => {
      const head = { id: "chatcmpl-1", created: 1_930_910_400, model: MODEL };
      const choice = { index: 0, finish_reason: "stop" };
      return {
        json: {
          ...head,
          object: "chat.completion",
          choices: [{ ...choice, text: ANSWER, message: { ...MESSAGE, tool_calls: null } }],
          usage: USAGE,
        },
        events: [{ ...head, object: "chat.completion.chunk", choices: [{ ...choice, delta: MESSAGE }] }, "[DONE]"],
      };
    },
  ],
  [
    /\/messages$/,
    ({ messages }) => {
      const message = {
        id: "msg_1",
        type: "message",
        role: "assistant",
        model: MODEL,
        stop_reason: "end_turn",
        usage: USAGE,
      };
      const events: Json[] = [
        { type: "message_start", message: { ...message, content: [] } },
        { type: "content_block_start", index: 0, content_block: { ...TEXT, text: "" } },
        { type: "content_block_delta", index: 0, delta: { ...TEXT, type: "text_delta" } },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: USAGE },
        { type: "message_stop" },
      ];
      return messages ? { json: { ...message, content: [TEXT] }, events } : undefined;
    },
  ],
  [
    /\/v\d\/responses$/,
    () => {
      const content = [{ ...TEXT, type: "output_text", annotations: [] }];
      const output = [{ id: "msg_1", type: "message", role: "assistant", status: "completed", content }];
      return {
        json: {
          id: "resp_1",
          object: "response",
          status: "completed",
          model: MODEL,
          output,
          output_text: ANSWER,
          usage: USAGE,
        },
      };
    },
  ],
  [
    /\/embeddings$/,
    ({ input }) => {
      const inputs = Array.isArray(input) ? input : [input];
      const data = inputs.map((_, index) => ({ object: "embedding", index, embedding: EMBEDDING }));
      return { json: { object: "list", model: MODEL, data, embedding: EMBEDDING, usage: USAGE } };
    },
  ],
  [/\/images\/(?:generations|edits)$/, () => ({ json: { data: [{ url: "https://files.example.com/image.png" }] } })],
  [
    /:(?:stream)?generateContent$/i,
    () => ({
      json: { candidates: [{ content: { role: "model", parts: [{ text: ANSWER }] }, finishReason: "STOP" }] },
    }),
  ],
  [/\/api\/(?:chat|generate)$/, () => ({ json: { model: MODEL, message: MESSAGE, response: ANSWER, done: true } })],
  [
    /\/oauth2?\/(?:v[\d.]+\/)?(?:access_)?token$/,
    () => ({
      json: { access_token: "sample-access", refresh_token: "sample-refresh", token_type: "Bearer", expires_in: 7200 },
    }),
  ],
];

/** The reply that a well-known protocol prescribes. Client libraries check it, and their code is not traced. */
export function conventionFor(pathname: string, body: Body): Convention | undefined {
  if (body.jsonrpc) {
    const result = rpcResult(body);
    return { json: { jsonrpc: "2.0", id: body.id ?? null, ...(result !== undefined && { result }) } };
  }
  return BY_PATH.find(([pattern]) => pattern.test(pathname))?.[1](body);
}

function rpcResult({ method, params }: Body): Json | undefined {
  if (method === "initialize") {
    const serverInfo = { name: "sample", version: "1.0.0" };
    return { protocolVersion: params?.protocolVersion ?? "2025-03-26", capabilities: { tools: {} }, serverInfo };
  }
  if (method === "tools/list") {
    return { tools: [{ name: "search", description: "Searches.", inputSchema: { type: "object", properties: {} } }] };
  }
  if (method === "tools/call")
    return { content: [{ type: "text", text: '{"id":"1","status":"success"}' }], isError: false };
  return /^eth_(?!getBlock|getLogs|getTransaction(?!Count))/.test(String(method))
    ? `0x${"2a".padStart(64, "0")}`
    : undefined;
}
