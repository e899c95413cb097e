import { findFmcwPeaks } from '@main/detect/fmcw/peaks';
import type { FramePlace } from '@main/domain/augmentation/frames';
import type { Scatterer } from '@main/domain/augmentation/scatterers';
import { spanAround, unwrappedBinsWithin, wrap } from '@main/domain/axis';
import type { RadarBox } from '@main/domain/place';
import { noiseFloorOf } from '@main/domain/plane';
import type { Library } from '@main/library/library';
import { radarSpeedReader } from '@main/library/recordings/radar-speeds';
import type { RadCube } from '@main/signal/rad-cube';
import { estimateRadarSpeed } from '@main/tracking/radar-speed';
import { max } from 'd3-array';
import { LRUCache } from 'lru-cache';
import { cutScatterers, type RawCube } from './cut-scatterers';
import type { FrameSource } from './read';
import type { Donor } from './stock';

/** A training frame, as far as placing objects in it goes. */
export interface View {
  cube: RadCube;
  /** Forward. */
  radarSpeedMps: number;
  /** The highest power in a box, over the noise floor. */
  peakIn(box: RadarBox): number;
}

/** What a donor gives. Only a frame of samples has scatterers. */
export interface Cutting extends Pick<View, 'radarSpeedMps'> {
  peak: number;
  scatterers?: Scatterer[];
}

export interface Survey {
  viewOf(place: FramePlace): Promise<View>;
  cuttingOf(donor: Donor): Promise<Cutting>;
}

const PFA = 1e-4;
const KEPT_CUTTINGS = 2000;

export const isRaw = (cube: RadCube): cube is RawCube => cube.raw !== undefined;

function peakFinder(cube: RadCube): View['peakIn'] {
  const hasSpeeds = cube.velocity.length > 1;
  const floor = noiseFloorOf((hasSpeeds ? cube.rangeDoppler() : cube.rangeAzimuth()).power);
  return (box) => {
    const ranges = spanAround(box.rangeM, box.rangeExtentM);
    const azimuths = spanAround(box.azimuthDeg, box.azimuthExtentDeg);
    const { columns, power } = hasSpeeds
      ? cube.rangeDoppler({ ranges, azimuths, unwrappedMps: box.velocityMps })
      : cube.rangeAzimuth({ ranges });
    const { first, count } = unwrappedBinsWithin(
      columns,
      hasSpeeds ? spanAround(box.velocityMps, box.velocityExtentMps) : azimuths,
    );
    return (max(power.filter((_, cell) => wrap(cell - first, columns.length) < count)) ?? 0) / floor;
  };
}

export function surveyOf(library: Library, source: FrameSource): Survey {
  const cuttings = new LRUCache<Donor, Cutting>({ max: KEPT_CUTTINGS });
  async function viewOf({ recordingId, frame }: FramePlace): Promise<View> {
    const cube = await source.cubeOf({ recordingId, frame });
    const givenMps = cube.velocity.length === 1 ? 0 : radarSpeedReader(library, recordingId)(frame);
    const radarSpeedMps = givenMps ?? estimateRadarSpeed(cube, findFmcwPeaks(cube, PFA).peaks);
    return { cube, radarSpeedMps, peakIn: peakFinder(cube) };
  }
  async function cut(donor: Donor): Promise<Cutting> {
    const { cube, radarSpeedMps, peakIn } = await viewOf(donor);
    const scatterers = isRaw(cube) ? cutScatterers(cube, donor.object) : undefined;
    return { radarSpeedMps, peak: scatterers?.length === 0 ? 0 : peakIn(donor.object), scatterers };
  }
  return {
    viewOf,
    async cuttingOf(donor) {
      const cutting = cuttings.get(donor) ?? (await cut(donor));
      cuttings.set(donor, cutting);
      return cutting;
    },
  };
}
