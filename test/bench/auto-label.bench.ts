import { reportNothing } from '@main/domain/progress';
import { writeRecordingFolder } from '@main/formats/writing/recording-folder';
import { cross } from 'd3-array';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { detectedBoxes } from '../support/camera-boxes';
import { scratchLibrary } from '../support/library';
import { busyStreet, scoreLabels } from '../support/street';
import { printFigures } from './timing';

const FLAWS = { hasStops: true, hasTurns: true, hasMultipath: true, hasFlaws: true };

test.each(cross([31, 32, 33], [0, 5.5]))(
  'crowded street %d is labelled uncalibrated, from %d m/s',
  async (seed, radarSpeedMps) => {
    const street = busyStreet({ seed, frameCount: 150, radarSpeedMps, ...FLAWS });
    const { run, folder } = scratchLibrary();
    const [path, boxes, picture] = [join(folder, 'street'), join(folder, 'boxes.json'), street.cameraJpeg(0)];
    const { description, frame } = street;
    await writeRecordingFolder(path, { description, frame, cameraJpeg: () => picture }, reportNothing);
    writeFileSync(boxes, JSON.stringify(detectedBoxes(street, { seed: seed - 30 })));
    const { recording } = await run('import', { path });

    const start = process.cpuUsage();
    const { tracks } = await run('label auto', { recordings: [recording], boxes });
    const cpuS = process.cpuUsage(start).user / 1e6;
    const truth = (index, options) => street.truth(index, options).filter(({ cameraBox }) => options || cameraBox);
    const { labels } = await run('label list');
    const { fieldOfViewDeg, calibration } = await run('calibration show', { recording });
    printFigures(`Auto-labelling street ${seed} from ${radarSpeedMps} m/s`, {
      ...scoreLabels({ description, truth }, labels),
      rightWithin25M: scoreLabels(
        street,
        labels.filter(({ rangeM }) => rangeM < 25),
      ).rightShare,
      tracks,
      objects: new Set(
        Array.from({ length: 150 }, (_, index) => truth(index))
          .flat()
          .map(({ track }) => track),
      ).size,
      fieldOfViewDeg,
      heightM: calibration.heightM,
      cpuS,
    });
  },
);
