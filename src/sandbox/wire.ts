// Messages to and from the supervisor: lists of byte strings. sandboxes/supervisor/wire.py is the other end.

export type Field = string | number | Uint8Array;

export function pack(fields: readonly Field[]): Buffer {
  return Buffer.concat(
    fields.flatMap((field) => {
      const bytes = typeof field === "object" ? field : Buffer.from(String(field));
      const size = Buffer.allocUnsafe(4);
      size.writeUInt32BE(bytes.length);
      return [size, bytes];
    }),
  );
}

export function unpack(data: Buffer): Buffer[] {
  const fields: Buffer[] = [];
  for (let at = 0; at + 4 <= data.length; ) {
    const end = at + 4 + data.readUInt32BE(at);
    fields.push(data.subarray(at + 4, end));
    at = end;
  }
  return fields;
}

/** Ends early at a message larger than `largest`, which no honest supervisor sends. */
export async function* readMessages(stream: AsyncIterable<Buffer>, largest: number): AsyncGenerator<Buffer[]> {
  let chunks: Buffer[] = [];
  let held = 0;
  let wanted = 4;
  for await (const chunk of stream) {
    chunks.push(chunk);
    held += chunk.length;
    if (held < wanted) continue;
    let data = Buffer.concat(chunks);
    for (;;) {
      wanted = data.length < 4 ? 4 : 4 + data.readUInt32BE();
      if (wanted > largest) return;
      if (data.length < wanted) break;
      yield unpack(data.subarray(4, wanted));
      data = data.subarray(wanted);
    }
    chunks = [data];
    held = data.length;
  }
}
