import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { RecordingDescription } from '@main/domain/recording';
import { findArrayDraft } from '../arrays/configured';
import { isInfineonConfig } from '../arrays/infineon-config';
import { inspectArrays } from '../arrays/inspect';
import { type ArraySettings, openArrays } from '../arrays/recording';
import { findCompanions } from '../companions';
import type { Format } from '../format';
import { ticksOfArrivals } from '../gaps';
import { decodeText, readSmallFile } from '../text';

const [SAMPLES, CONFIG, ARRIVALS] = ['radar.npy', 'config.json', 'radar_timestamp.csv'];
const SENSOR_FOLDER = /^RadarIfx\w+_(\d+)$/;

/** What Infineon's Radar Fusion GUI and ifxdaq record from a BGT60: a folder for each sensor. */
export const infineonFormat: Format<ArraySettings> = {
  id: 'infineon',
  open: openArrays,
  async recognise({ folder: root, files }, request) {
    if (!files.includes(SAMPLES) || !isInfineonConfig(join(root, CONFIG))) return [];
    const finding = await inspectArrays({
      root,
      files: [SAMPLES],
      draft: findArrayDraft(join(root, SAMPLES), request),
    });
    // The source's settings hold this same description.
    finding.description.ticks = ticksIn(join(root, ARRIVALS), finding.description, finding.warnings);
    const sensor = SENSOR_FOLDER.exec(basename(root));
    const name = sensor ? basename(dirname(root)) + (Number(sensor[1]) > 0 ? ` ${sensor[1]}` : '') : basename(root);
    const source = { ...finding.source, format: infineonFormat.id };
    return [
      { ...finding, ...(await findCompanions(finding, request)), name, formatTitle: 'Infineon recording', source },
    ];
  },
};

/** The recorder notes when each frame reached the computer: seconds, one a line. */
function ticksIn(path: string, description: RecordingDescription, warnings: string[]): number[] | undefined {
  const { frameCount, framePeriodS } = description;
  if (!existsSync(path) || !framePeriodS) return undefined;
  const timesS = decodeText(readSmallFile(path)).trim().split('\n').map(Number).filter(Number.isFinite);
  return timesS.length === frameCount ? ticksOfArrivals(timesS, framePeriodS, warnings) : undefined;
}
