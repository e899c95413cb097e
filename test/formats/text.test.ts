import { readBoxes } from '@main/formats/boxes/read';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/files';

test.each(['\n', '\r\n', '\r'])('YOLO boxes and their YAML names read alike with the line end %j', (end) => {
  const folder = scratchFolder(onTestFinished);
  writeFileSync(join(folder, 'data.yaml'), ['# classes', 'names:', '  0: car', '  1: truck', ''].join(end));
  writeFileSync(join(folder, '1.txt'), ['1 0.5 0.5 0.2 0.2', '0 0.1 0.1 0.1 0.1', ''].join(end));
  const [{ boxes }] = readBoxes(folder, { widthPx: 100, heightPx: 100 });
  expect(boxes.map(({ className }) => className)).toEqual(['truck', 'car']);
});
