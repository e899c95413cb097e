import { expect, test } from 'vitest';
import { openRecording, recognise } from '@main/formats';
import { hasRealData, realData } from '../support/files';
import { CLASSICAL, detectorOf } from './pulsed-trials';

test.runIf(hasRealData()).each(CLASSICAL)(
  "%s has Mountaintop's test target among its three strongest",
  async (name) => {
    const [{ source }] = await recognise({ path: realData('mountaintop', 't38pre01v1_cpi_6.mat') });
    const recording = await openRecording(source);
    const { peaks } = await detectorOf(name, recording.description.radar).detect(await recording.readFrame(0), 1e-4);
    recording.close();
    const isTestTarget = ({ rangeM, velocityMps, azimuthDeg }) =>
      Math.abs(rangeM - 151_700) < 300 && Math.abs(velocityMps - 54) < 7 && Math.abs(azimuthDeg - 14) < 1.5;
    expect(peaks.slice(0, 3).some(isTestTarget)).toBe(true);
  },
);
