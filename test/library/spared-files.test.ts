import { cameraFile } from '@main/formats/camera/images';
import { findRecording } from '@main/library/recordings/recordings';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { numberedPicture } from '../support/importing';
import { importScene, sceneFrames, sceneTable } from '../support/labelled-scene';
import { scratchLibrary } from '../support/library';

test('no export replaces a source, a picture or a part of any library, by whatever path', async () => {
  const [scratch, other] = [scratchLibrary(), scratchLibrary()];
  const { run, folder } = scratch;
  const recording = await importScene(scratch, sceneFrames(2), sceneTable([0]), { cameraJpeg: numberedPicture });
  await run('dataset create', { name: 'd', from: [recording], detected: 0 });
  const { source, camera } = findRecording(scratch.library, recording);
  const data = join(source.root, 'frames.npy');
  symlinkSync(source.root, join(folder, 'link'), 'junction');
  const described = ['radar.json', 'profile.cfg', 'a.labels.csv', 'chirps.json', '../calibration.json'].map((name) =>
    join(source.root, name),
  );
  for (const path of described.slice(1)) writeFileSync(path, readFileSync(described[0]));
  const kept = [
    ...described.map((out) => [out, 'belongs with the source']),
    ...[data, join(folder, 'link', 'frames.npy'), cameraFile(source, camera, 1)].map((out) => [out, 'the source of']),
    ...[scratch, other].flatMap(({ library }) =>
      ['', '-wal'].map((end) => [library.db.name + end, 'part of the library']),
    ),
  ];
  const exports = { export: { dataset: 'd' }, 'label export': { recording }, 'view save': { png: '' } };
  const before = readFileSync(data);
  for (const [out, cause] of kept) {
    for (const [name, input] of Object.entries(exports))
      await expect(run(name, { ...input, out, overwrite: true })).rejects.toThrow(cause);
  }
  expect(readFileSync(data).equals(before)).toBe(true);

  for (const out of [join(source.root, 'labels.csv'), join(scratch.library.folder, 'labels.csv')]) {
    writeFileSync(out, '');
    expect((await run('label export', { recording, out, overwrite: true })).labels).toBe(6);
  }

  const pictures = { dataset: 'd', format: 'imagefolder', out: join(folder, 'pictures'), overwrite: true };
  await run('import', { path: (await run('export', pictures)).path });
  await expect(run('export', pictures)).rejects.toThrow('the source of');
  await run('recording remove', { recording, yes: true });
  await expect(run('export', { dataset: 'd', out: data, overwrite: true })).rejects.toThrow('that a dataset needs');
});
