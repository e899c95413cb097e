import { seededRandom } from '@main/signal/random';
import { pointTargetFrame, tdmRadar } from '@main/simulate/street/point-targets';
import { range } from 'd3-array';

/** 40 m in bins of 0.31 m, and 8.1 m/s either way in bins of 0.25 m/s. */
export const SMALL_RADAR = tdmRadar({ loops: 64, slopeHzPerS: 15e12 });

/** A point on a straight path over the ground, as a radar that drives forward sees it. */
export function placeAt({ rightM, forwardM, rightMps, forwardMps }, timeS, radarSpeedMps = 0) {
  const [x, y] = [rightM + rightMps * timeS, forwardM + (forwardMps - radarSpeedMps) * timeS];
  const rangeM = Math.hypot(x, y);
  const velocityMps = (x * rightMps + y * (forwardMps - radarSpeedMps)) / rangeM;
  return { rangeM, azimuthDeg: (Math.atan2(x, y) * 180) / Math.PI, velocityMps };
}

/** Ten frames a second of points about 25 dB over the noise. A mover gives no echo in its `missing` frames. */
export function movingPoints(movers, { frameCount, radarSpeedMps = 0, hasRoadside = false }) {
  const random = seededRandom(5);
  const posts = range(hasRoadside ? 14 : 0).map((post) => ({
    rightM: post % 2 ? 8 : -7,
    forwardM: 8 + 2.1 * post,
    rightMps: 0,
    forwardMps: 0,
  }));
  const frames = range(frameCount).map((frame) => {
    const targets = [...movers, ...posts]
      .filter(({ missing }) => !missing?.includes(frame))
      .map((mover) => ({ ...placeAt(mover, frame * 0.1, radarSpeedMps), amplitude: 0.3 }));
    return pointTargetFrame(SMALL_RADAR, targets, random);
  });
  return { frames, framePeriodS: 0.1 };
}
