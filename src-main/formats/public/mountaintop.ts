import { join } from 'node:path';
import { FileError, InputError } from '@main/domain/errors';
import type { PulsedFile } from '@main/domain/radar-file';
import { requireFrame, type RecordingDescription } from '@main/domain/recording';
import { counted } from '@main/domain/wording';
import { faultOf } from '../arrays/frames';
import { radarOf } from '../arrays/radar';
import { checkRadarDraft, findRadarDraft } from '../arrays/radar-file';
import { askOnMisfit } from '../arrays/recording';
import { findCompanions } from '../companions';
import { type ArrayFile, gather, type NdArray, readAll } from '../containers/nd-array';
import { withArrayFile } from '../containers/open';
import type { Format, ImportRequest, RecordingFinding } from '../format';
import { inNumericOrder, stemOf, withExtension } from '../listing';
import { findEach } from '../several';
import { makeSource } from '../source';

interface Settings {
  description: RecordingDescription;
  cpis: { variable: string; priS: number }[];
}

const VARIABLES = ['cpi1', 'npulses', 'pri', 'tpulse', 'fxmit', 'trecord'];

/** What the files leave out, from the programme's description of its RSTER radar. */
const RSTER = {
  kind: 'pulsed',
  axes: ['pulse', 'sample', 'channel'],
  sampleRateHz: 1e6,
  bandwidthHz: 500e3,
  elementSpacingM: 0.333,
  waveform: 'up-chirp',
  // An approaching target has negative Doppler.
  dopplerSign: -1,
} satisfies Partial<PulsedFile>;

/** CPIs of the ARPA/Navy Mountaintop programme. Each is a matrix with a column per element, pulse after pulse. */
export const mountaintopFormat: Format<Settings> = {
  id: 'mountaintop',
  async recognise({ folder, files }, request) {
    const names = withExtension(files, ['.mat']);
    if (names.length === 0 || !(await isMountaintop(join(folder, names[0])))) return [];
    return findEach(names, (name) =>
      withArrayFile(join(folder, name), {}, async (file) => [await inspect(file, folder, name, request)]),
    );
  },
  async open({ root, files, settings: { description, cpis } }) {
    const path = join(root, files[0]);
    return {
      description,
      async readFrame(index) {
        requireFrame(description, index);
        const { variable, priS } = cpis[index];
        const iq = await withArrayFile(path, {}, (file) => columnsOf(arrayNamed(file, path, variable)));
        const fault = faultOf({ kind: 'samples', iq });
        if (fault) throw new FileError(path, `${variable} ${fault}.`);
        return { kind: 'samples', iq, priS };
      },
      close() {},
    };
  },
};

/** A damaged file is left to the general reader, which says what is wrong with it. */
async function isMountaintop(path: string): Promise<boolean> {
  try {
    return await withArrayFile(path, {}, ({ arrays }) =>
      VARIABLES.every((wanted) => arrays.some(({ name }) => name === wanted)),
    );
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

async function inspect(file: ArrayFile, root: string, name: string, request: ImportRequest): Promise<RecordingFinding> {
  const path = join(root, name);
  const all = cpisOf(file, path);
  const [first] = all;
  const likeness = ({ array, parameters }: Cpi): string => JSON.stringify([array.shape, { ...parameters, priS: 0 }]);
  const alike = all.filter((cpi) => likeness(cpi) === likeness(first));
  const priS = alike.map(({ parameters }) => parameters.priS);
  const fields = { ...RSTER, ...first.parameters, priS: new Set(priS).size > 1 ? priS : priS[0] };
  const given = findRadarDraft(path, request);
  const radarFile = checkRadarDraft({ path, folder: root, warnings: [], fields: { ...fields, ...given?.fields } });
  if (radarFile.kind !== 'pulsed') throw new FileError(path, 'Mountaintop data is pulsed. Give a pulsed radar file.');

  const warnings = [...(given?.warnings ?? [])];
  if (alike.length < all.length)
    warnings.push(`Left out ${counted(all.length - alike.length, 'CPI')} with another size or waveform than cpi1.`);
  const [rows, channel] = first.array.shape;
  const pulse = radarFile.pulses ?? first.parameters.pulses;
  if (rows % pulse !== 0) throw new FileError(path, `the ${rows} rows of cpi1 do not make ${pulse} equal pulses.`);
  const shape = { lengths: { pulse, sample: rows / pulse, channel }, isComplex: first.array.isComplex };
  const radar = askOnMisfit(path, first.array, radarFile, () => radarOf(radarFile, shape, warnings));
  const description = { radar, frameCount: alike.length, framePeriodS: radarFile.framePeriodS };
  const intervalsS = [radarFile.priS].flat();
  const cpis = alike.map(({ array }, index) => ({ variable: array.name, priS: intervalsS[index % intervalsS.length] }));
  const source = makeSource({ format: 'mountaintop', root, files: [name], settings: { description, cpis } });
  const found = { source, description, warnings };
  const companions = await findCompanions(found, request);
  return { kind: 'pulsed', name: stemOf(name), formatTitle: 'Mountaintop CPIs', radarFile, ...found, ...companions };
}

interface Cpi {
  array: NdArray;
  parameters: Partial<PulsedFile> & { pulses: number; priS: number };
}

/** A parameter has one value for the file, or one for each CPI. */
function cpisOf(file: ArrayFile, path: string): Cpi[] {
  arrayNamed(file, path, 'cpi1');
  const names = file.arrays.map(({ name }) => name);
  return inNumericOrder(names.filter((name) => /^cpi\d+$/.test(name))).map((variable, index) => {
    function valueOf(name: string): number {
      const values = readAll(arrayNamed(file, path, name));
      return Number((values[index] ?? values[0]).toPrecision(7));
    }
    const parameters = {
      pulses: valueOf('npulses'),
      priS: valueOf('pri'),
      carrierHz: valueOf('fxmit'),
      pulseWidthS: valueOf('tpulse'),
      firstSampleDelayS: valueOf('trecord') / 1e6,
      ...(names.includes('dx_ant_spc') && { elementSpacingM: valueOf('dx_ant_spc') }),
    };
    return { array: arrayNamed(file, path, variable), parameters };
  });
}

function arrayNamed({ arrays }: ArrayFile, path: string, wanted: string): NdArray {
  const array = arrays.find(({ name }) => name === wanted);
  if (array) return array;
  throw new FileError(path, `it has no variable "${wanted}", which a Mountaintop file needs. Import it by itself.`);
}

function columnsOf(array: NdArray): Float32Array {
  const block = array.read();
  const walks = [1, 0].map((axis) => ({ length: array.shape[axis], stride: block.strides[axis] }));
  return gather(block, walks, true);
}
