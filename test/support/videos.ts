import { writeFileSync } from 'node:fs';
import {
  BufferTarget,
  EncodedPacket,
  EncodedVideoPacketSource,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from 'mediabunny';

/** Writes VP8 packets, given as `{ bytes, isKey, timeS }`, into an .mp4 or .webm file. */
export async function writeVideo(path, packets, { width, height }) {
  const format = path.endsWith('.mp4') ? new Mp4OutputFormat() : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new EncodedVideoPacketSource('vp8');
  output.addVideoTrack(source);
  await output.start();
  for (const { bytes, isKey, timeS } of packets) {
    const packet = new EncodedPacket(Uint8Array.from(bytes), isKey ? 'key' : 'delta', timeS, 0.01);
    await source.add(packet, { decoderConfig: { codec: 'vp8', codedWidth: width, codedHeight: height } });
  }
  await output.finalize();
  writeFileSync(path, Buffer.from(output.target.buffer));
}
