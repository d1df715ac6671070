const HEADER_BYTES = 44;

/** Builds "8000 1 750 440": samples a second, channels, milliseconds and pitch of a 16-bit sawtooth. */
export function buildWave(description: string): Uint8Array {
  const [rate = 0, channels = 0, milliseconds = 0, pitch = 0] = description.split(" ").map(Number);
  const samples = Math.round((rate * milliseconds) / 1000) * channels;
  const wave = Buffer.alloc(HEADER_BYTES + 2 * samples);
  wave.write("RIFF....WAVEfmt ");
  wave.writeUInt32LE(wave.length - 8, 4);
  wave.writeUInt32LE(16, 16);
  wave.writeUInt16LE(1, 20);
  wave.writeUInt16LE(channels, 22);
  wave.writeUInt32LE(rate, 24);
  wave.writeUInt32LE(2 * rate * channels, 28);
  wave.writeUInt16LE(2 * channels, 32);
  wave.writeUInt16LE(16, 34);
  wave.write("data", 36);
  wave.writeUInt32LE(2 * samples, 40);
  for (let sample = 0; sample < samples; sample++) {
    const phase = ((Math.floor(sample / channels) * pitch) % rate) / rate;
    wave.writeInt16LE(Math.round((phase - 0.5) * 16_000), HEADER_BYTES + 2 * sample);
  }
  return wave;
}
