import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openRecording, recognise } from '@main/formats';
import { npyHeader } from '@main/formats/npy-writer';
import { it, onTestFinished } from 'vitest';
import { hasNumpy, hasRealData, radDarFolder, runPython, scratchFolder } from '../support/files';
import { scratchLibrary } from '../support/library';
import { medianMs, printFigures } from './timing';

const FRAME_SHAPE = [8, 128, 128];
const FRAME_BYTES = 2 ** 20;

// The files are sparse, so this times the reader and not the disk.
it.each([10, 10_000])('opens a .npy file of %i MiB and reads a frame', async (frames) => {
  const path = join(scratchFolder(onTestFinished), 'frames.npy');
  const header = npyHeader('<c8', [frames, ...FRAME_SHAPE]);
  writeFileSync(path, header);
  truncateSync(path, header.length + frames * FRAME_BYTES);
  const request = { path, radar: { kind: 'fmcw', axes: ['frame', 'rx', 'loop', 'sample'] } };
  const [{ source }] = await recognise(request);
  printFigures(`${frames} MiB`, {
    recogniseMs: await medianMs(() => recognise(request)),
    openAndFrameMs: await medianMs(async (run) => {
      const recording = await openRecording(source);
      await recording.readFrame((run * 7919) % frames);
      recording.close();
    }),
    peakMemoryMiB: process.resourceUsage().maxRSS / 1024,
  });
});

const LOADTXT = `
import glob, time
def load():
    start = time.perf_counter()
    [np.loadtxt(path, delimiter=",") for path in glob.glob(sys.argv[1] + "/*/*/*.csv")]
    return 1000 * (time.perf_counter() - start)
print(np.median([load() for _ in range(3)]))`;

it.runIf(hasRealData() && hasNumpy())('imports the RAD-DAR crops into a library', async () => {
  const path = radDarFolder();
  const importMs = await medianMs(() => scratchLibrary().run('import', { path }), 3);
  const loadtxtMs = runPython(LOADTXT, path);
  printFigures('11,417 CSV crops', { importMs, loadtxtMs, speedUp: loadtxtMs / importMs });
});
