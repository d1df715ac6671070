import type { Random } from "../random.js";
import { libraries } from "./libraries.js";

type Colour = [red: number, green: number, blue: number, alpha: number];

const COLOURS = 8;
const CHANNELS: Record<string, number[]> = { grey: [0], "grey-alpha": [0, 3], rgb: [0, 1, 2], rgba: [0, 1, 2, 3] };

/** Builds "120 80 rgb": width, height, then a PNG colour type, "palette", "jpeg" or "gif". */
export function buildImage(description: string, random: Random): Uint8Array {
  const [columns, rows, type = "rgb"] = description.split(" ");
  const [width, height] = [Number(columns), Number(rows)];
  const palette = Array.from({ length: COLOURS }, (_, index): Colour => {
    return [random.int(0, 255), random.int(0, 255), random.int(0, 255), index === 1 ? 128 : 255];
  });
  const indexes = paint(width, height, random);
  const samples = (channels: number[]) => {
    const data = new Uint8Array(indexes.length * channels.length);
    for (let at = 0; at < data.length; at++) {
      const colour = palette[indexes[Math.floor(at / channels.length)] as number] as Colour;
      data[at] = colour[channels[at % channels.length] as number] as number;
    }
    return data;
  };

  if (type === "jpeg") return libraries.jpeg().encode({ width, height, data: samples([0, 1, 2, 3]) }, 85).data;
  if (type === "gif") {
    const bytes = Buffer.alloc(indexes.length * 2 + 1024);
    const colours = palette.map(([red, green, blue]) => (red << 16) | (green << 8) | blue);
    const writer = new (libraries.gif().GifWriter)(bytes, width, height, { palette: colours });
    writer.addFrame(0, 0, width, height, [...indexes]);
    return bytes.subarray(0, writer.end());
  }
  const channels = CHANNELS[type];
  return libraries
    .png()
    .encode(
      channels
        ? { width, height, channels: channels.length, data: samples(channels) }
        : { width, height, channels: 1, data: indexes, palette: palette.map((colour) => colour.slice(0, 3)) },
    );
}

/** Overlapping boxes: no symmetry, so that a flip, a turn and a crop each give another picture. */
function paint(width: number, height: number, random: Random): Uint8Array {
  const indexes = new Uint8Array(width * height);
  for (let colour = 1; colour < COLOURS; colour++) {
    const [left, top] = [random.int(0, width >> 1), random.int(0, height >> 1)];
    const [right, bottom] = [random.int(left + 1, width), random.int(top + 1, height)];
    for (let row = top; row < bottom; row++) indexes.fill(colour, row * width + left, row * width + right);
  }
  return indexes;
}
