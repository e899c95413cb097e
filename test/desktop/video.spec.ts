import { join } from 'node:path';
import { range } from 'd3-array';
import { seededRandom } from '@main/signal/random';
import { pointTargetFrame, tdmRadar } from '@main/simulate/street/point-targets';
import { expect, test } from '../support/desktop';
import { writeFrames } from '../support/recordings';
import { writeVideo } from '../support/videos';

const SIZE = { width: 256, height: 128 };

/** Runs in the window. Each picture shows its number in eight black or white bars, the lowest bit on the left. */
async function encodeNumbers({ count, width, height }) {
  const packets = [];
  const encoder = new VideoEncoder({
    output(chunk) {
      const bytes = new Uint8Array(chunk.byteLength);
      chunk.copyTo(bytes);
      packets.push({ bytes: [...bytes], isKey: chunk.type === 'key', timeS: chunk.timestamp / 1e6 });
    },
    error: console.error,
  });
  encoder.configure({ codec: 'vp8', width, height });
  const canvas = new OffscreenCanvas(width, height);
  const painter = canvas.getContext('2d');
  for (let number = 0; number < count; number++) {
    for (let bit = 0; bit < 8; bit++) {
      painter.fillStyle = (number >> bit) & 1 ? 'white' : 'black';
      painter.fillRect((bit * width) / 8, 0, width / 8, height);
    }
    const frame = new VideoFrame(canvas, { timestamp: Math.round((number * 1e6) / 30) });
    encoder.encode(frame, { keyFrame: number % 45 === 0 });
    frame.close();
  }
  await encoder.flush();
  return packets;
}

function numberOn(canvas) {
  const { data } = canvas.getContext('2d').getImageData(0, canvas.height / 2, canvas.width, 1);
  const painted = [...Array(canvas.width).keys()].filter((x) => data[4 * x + 3] > 0);
  const isWhite = (bit) => data[4 * painted[Math.floor(((bit + 0.5) * painted.length) / 8)]] > 128;
  return [...Array(8).keys()].reduce((number, bit) => number + (isWhite(bit) << bit), 0);
}

function countDecoding() {
  const { decode } = VideoDecoder.prototype;
  window.decodedCount = 0;
  VideoDecoder.prototype.decode = function (chunk) {
    window.decodedCount++;
    decode.call(this, chunk);
  };
}

for (const name of ['film.webm', 'film.mp4']) {
  test(`${name} shows the picture of each frame's moment, and is decoded once going forward`, async ({
    cli,
    folder,
    launch,
  }) => {
    const { page, goTo } = await launch();
    const video = join(folder, name);
    await writeVideo(video, await page.evaluate(encodeNumbers, { count: 60, ...SIZE }), SIZE);
    const [radar, random] = [tdmRadar({ loops: 16, samples: 64 }), seededRandom(1)];
    const path = await writeFrames(
      folder,
      radar,
      range(22).map(() => pointTargetFrame(radar, [], random)),
    );
    const { recording } = cli.json('import', path, '--camera', video);
    await page.evaluate(countDecoding);
    await goTo('Label');
    const camera = page.getByRole('img', { name: 'Camera map' });
    async function expectAfter(key, number) {
      await page.keyboard.press(key);
      await expect.poll(() => camera.evaluate(numberOn)).toBe(number);
    }

    await expect(camera).toBeVisible();
    const before = await page.evaluate(() => window.decodedCount);
    for (const frame of range(1, 20)) await expectAfter('f', 3 * frame);
    expect((await page.evaluate(() => window.decodedCount)) - before).toBeLessThan(90);
    await page.keyboard.press('End');
    await expect(page.getByText('No picture was taken with this frame.')).toBeVisible();
    await page.keyboard.press('d');
    await expectAfter('d', 57);
    await expectAfter('d', 54);

    cli.json('camera', 'attach', recording, '--camera-offset', 0.5);
    await expect.poll(() => camera.evaluate(numberOn)).toBe(39);
  });
}
