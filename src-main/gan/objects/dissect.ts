// From a frame's tones to the scatterers of one object: CLEAN again, this time along the array.
import type { Backdrop } from '@main/datasets/scenes/scene';
import { waveFinder } from '@main/detect/fmcw/plane-waves';
import { azimuthDegOf, type Scatterer, sineOf } from '@main/domain/augmentation/scatterers';
import { binOf, spanAround, valueAt, wrapAroundZero } from '@main/domain/axis';
import type { RadarBox } from '@main/domain/place';
import { fromDb } from '@main/domain/plane';
import type { FmcwRadar } from '@main/domain/radar';
import { channelResponse } from '@main/signal/channel-response';
import { USUAL_WINDOWS } from '@main/signal/cube-views';
import { azimuthRow, beamWidthOf, loopStepRadOf } from '@main/signal/fmcw-axes';
import { energyOf } from '@main/signal/pulse-shape';
import { gridOf, type Tone } from '@main/signal/tones/grid';
import { delayInLoops, virtualArray } from '@main/signal/virtual-array';
import { mainLobeCells } from '@main/signal/windows';
import { sort, sum } from 'd3-array';
import type { Specimen } from './scenery';

/** A tone near a box, as the array sees it at the speed that the box implies. */
interface Candidate {
  index: number;
  tone: Tone;
  velocityMps: number;
  snapshot: Float64Array;
}

export interface Dissector {
  /** `box` has the true speed. */
  candidates(backdrop: Backdrop, box: RadarBox): Candidate[];
  dissect(backdrop: Backdrop, box: RadarBox): Pick<Specimen, 'scatterers' | 'tones' | 'diffuseShare'>;
}

const MOST_WAVES_A_TONE = 3;
/** Noise gives a wave this much over its own power in one direction of a thousand. */
const FAINTEST_WAVE = 7;
/** So far under a scatterer and within its main lobe, another is only the misfit of the first. */
const HIDDEN_SHARE = fromDb(-20);
const LOBE_CELLS = mainLobeCells(USUAL_WINDOWS.rangeWindow);

export function dissectorOf(radar: FmcwRadar): Dissector {
  const { range, azimuth, velocity, rangeLobe, dopplerLobe } = gridOf(radar);
  const { elements, recorded, combine } = virtualArray(radar, azimuthRow(radar));
  const beamWidth = beamWidthOf(radar);
  const findWave = waveFinder(
    elements.map(({ position }) => position),
    beamWidth,
  );
  const lobeM = (LOBE_CELLS * range.step * rangeLobe.bins) / radar.samples;
  const lobeMps = (LOBE_CELLS * velocity.step * dopplerLobe.bins) / radar.loops;

  function snapshotOf(signature: ArrayLike<number>, velocityMps: number): Float64Array {
    const turned = Float64Array.from(
      recorded.flatMap((channel) => {
        const turnRad = -loopStepRadOf(radar, velocity, velocityMps) * delayInLoops(radar, channel);
        const [real, imaginary] = [signature[2 * channel], signature[2 * channel + 1]];
        const [cosine, sine] = [Math.cos(turnRad), Math.sin(turnRad)];
        return [real * cosine - imaginary * sine, real * sine + imaginary * cosine];
      }),
    );
    return combine?.(turned, new Float64Array(2 * elements.length)) ?? turned;
  }
  const unitEnergy = energyOf(snapshotOf(channelResponse(radar, 0, 0), 0)) * (rangeLobe.gain * dopplerLobe.gain) ** 2;

  /** Limbs and wheels reach past a label's speeds, so twice those count; but not what stands still beside a mover. */
  function candidates({ tones }: Backdrop, box: RadarBox): Candidate[] {
    const foldedMps = (speedMps: number): number => Math.abs(wrapAroundZero(speedMps, velocity.length * velocity.step));
    const isMover = foldedMps(box.velocityMps) > (box.velocityExtentMps + lobeMps) / 2;
    return tones.flatMap((tone, index) => {
      const offset = wrapAroundZero(tone.column - binOf(velocity, box.velocityMps), velocity.length);
      const velocityMps = box.velocityMps + (velocity.length > 1 ? offset * velocity.step : 0);
      const isNear =
        Math.abs(valueAt(range, tone.row) - box.rangeM) <= (box.rangeExtentM + lobeM) / 2 &&
        Math.abs(velocityMps - box.velocityMps) <= box.velocityExtentMps + lobeMps &&
        !(isMover && foldedMps(velocityMps) < lobeMps / 2);
      return isNear ? { index, tone, velocityMps, snapshot: snapshotOf(tone.signature, velocityMps) } : [];
    });
  }

  /** None where the tone's strongest wave comes from elsewhere. */
  function scatterersIn({ tone, velocityMps, snapshot }: Candidate, backdrop: Backdrop, box: RadarBox): Scatterer[] {
    const { low, high } = spanAround(box.azimuthDeg, box.azimuthExtentDeg);
    const [left, right] = [sineOf(Math.max(low, -90)) - beamWidth / 2, sineOf(Math.min(high, 90)) + beamWidth / 2];
    const faintest = FAINTEST_WAVE * (backdrop.floor.rowPowers[Math.round(tone.row)] ?? backdrop.noisePower);
    const scatterers: Scatterer[] = [];
    for (let rest = snapshot; scatterers.length < MOST_WAVES_A_TONE;) {
      const wave = findWave(rest, new Float64Array(rest.length));
      const sine = azimuth.length > 1 ? wave.sine : sineOf(box.azimuthDeg);
      if (!(wave.energy > faintest) || sine < left || sine > right) break;
      const amplitude = Math.sqrt(wave.energy / (unitEnergy * backdrop.noisePower));
      const rangeM = valueAt(range, tone.row);
      scatterers.push({ rangeM, azimuthDeg: azimuthDegOf(sine), velocityMps, amplitude, phaseRad: 0 });
      rest = wave.rest;
    }
    return scatterers;
  }

  const hides = (strong: Scatterer, weak: Scatterer): boolean =>
    weak.amplitude ** 2 < HIDDEN_SHARE * strong.amplitude ** 2 &&
    Math.hypot((weak.rangeM - strong.rangeM) / lobeM, (weak.velocityMps - strong.velocityMps) / lobeMps) < 1;

  return {
    candidates,
    dissect(backdrop, box) {
      const near = candidates(backdrop, box).map((one) => ({ ...one, own: scatterersIn(one, backdrop, box) }));
      const all = near.flatMap(({ own }) => own);
      const isMisfit = ({ tone, velocityMps, snapshot }: Candidate): boolean => {
        const amplitude = Math.sqrt(energyOf(snapshot) / (unitEnergy * backdrop.noisePower));
        const rest = { rangeM: valueAt(range, tone.row), azimuthDeg: 0, velocityMps, amplitude, phaseRad: 0 };
        return all.some((strong) => hides(strong, rest));
      };
      const shown = all.filter((weak) => !all.some((strong) => hides(strong, weak)));
      const plain = near.filter(({ own }) => own.length > 0);
      const energy = sum(plain, ({ snapshot }) => energyOf(snapshot));
      const inWaves = sum(all, ({ amplitude }) => amplitude ** 2) * unitEnergy * backdrop.noisePower;
      const inNoise = (plain.length * elements.length - all.length) * backdrop.noisePower;
      return {
        diffuseShare: Math.max(0, (energy - inWaves - inNoise) / energy || 0),
        scatterers: sort(shown, ({ amplitude }) => -amplitude),
        tones: near.filter((one) => one.own.length > 0 || isMisfit(one)).map(({ index }) => index),
      };
    },
  };
}
