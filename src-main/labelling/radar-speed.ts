import type { FmcwPeak } from '@main/detect/fmcw-peaks';
import { DEGREES_PER_RADIAN, turnOf, wrapAroundZero } from '@main/domain/axis';
import type { CubeAxes } from '@main/signal/rad-cube';
import { greatest, range as integers, sum } from 'd3-array';

// To a radar that drives forward at v, the stationary world at azimuth a comes nearer at v cos a (Kellner et al. 2013).
// Each strong peak proposes a v; the one that explains the most ground wins, and least squares refines it.

const PROPOSING_PEAKS = 40;
const SLOWEST_MPS = -10;
const FASTEST_MPS = 45;
const SLACK_BINS = 1.5;
const AZIMUTH_ERROR_RAD = 2 / DEGREES_PER_RADIAN;
/** Further to the side, a peak says little about forward speed. */
const WIDEST_DEG = 70;
/** The transmitter's leak and the bumper move with the radar. */
const OWN_BODY_BINS = 5;
/** Ground is counted in patches, so that one vehicle's many peaks cannot outvote the roadside. */
const PATCH = { rangeBands: 16, widthDeg: 12 };
const FEWEST_PATCHES = 6;
/** Motion must explain this much more than standing still does. */
const MOTION_COST = 1.3;

interface Echo {
  velocityMps: number;
  cosine: number;
  sine: number;
  patch: string;
}

/** The radar's own forward speed, from one frame's peaks (strongest first); 0 where they do not show motion. */
export function estimateRadarSpeed({ range, azimuth, velocity }: CubeAxes, peaks: FmcwPeak[]): number {
  if (velocity.unit === 'bin' || velocity.length === 1 || azimuth.length === 1) return 0;
  const [turnMps, binMps] = [turnOf(velocity), Math.abs(velocity.step)];
  const echoes = peaks
    .filter(
      ({ rangeM, azimuthDeg }) => rangeM > OWN_BODY_BINS * Math.abs(range.step) && Math.abs(azimuthDeg) < WIDEST_DEG,
    )
    .map(({ rangeM, azimuthDeg, velocityMps }) => ({
      velocityMps,
      cosine: Math.cos(azimuthDeg / DEGREES_PER_RADIAN),
      sine: Math.abs(Math.sin(azimuthDeg / DEGREES_PER_RADIAN)),
      patch: `${Math.floor((PATCH.rangeBands * rangeM) / turnOf(range))} ${Math.round(azimuthDeg / PATCH.widthDeg)}`,
    }));
  const missMps = (echo: Echo, speedMps: number): number =>
    wrapAroundZero(echo.velocityMps + speedMps * echo.cosine, turnMps);
  const slackMps = (echo: Echo, speedMps: number): number =>
    SLACK_BINS * binMps + Math.abs(speedMps) * echo.sine * AZIMUTH_ERROR_RAD;

  function fit(speedMps: number): { speedMps: number; still: Echo[]; patches: number; evidence: number } {
    const still = echoes.filter((echo) => Math.abs(missMps(echo, speedMps)) < slackMps(echo, speedMps));
    // Fitting a wide gate is less surprising than fitting a narrow one.
    const byPatch = new Map(still.map((echo) => [echo.patch, Math.log(turnMps / (2 * slackMps(echo, speedMps)))]));
    return { speedMps, still, patches: byPatch.size, evidence: sum(byPatch.values()) };
  }

  const folds = integers(Math.floor(SLOWEST_MPS / turnMps), Math.ceil(FASTEST_MPS / turnMps) + 1);
  const proposals = echoes
    .slice(0, PROPOSING_PEAKS)
    .flatMap(({ velocityMps, cosine }) => folds.map((fold) => (fold * turnMps - velocityMps) / cosine))
    .filter((speedMps) => speedMps > SLOWEST_MPS && speedMps < FASTEST_MPS)
    .sort((a, b) => Math.abs(a) - Math.abs(b));
  const neededEvidence = MOTION_COST * fit(0).evidence;
  // Where the world stands still, not even every patch through the narrowest gate may be enough.
  const mostEvidence = new Set(echoes.map(({ patch }) => patch)).size * Math.log(turnMps / (2 * SLACK_BINS * binMps));
  if (mostEvidence < neededEvidence) return 0;
  const best = greatest(proposals.map(fit), ({ evidence }) => evidence);
  if (!best || best.patches < FEWEST_PATCHES || best.evidence < neededEvidence) return 0;

  const weightOf = (echo: Echo): number => echo.cosine / slackMps(echo, best.speedMps) ** 2;
  const excess = sum(best.still, (echo) => weightOf(echo) * missMps(echo, best.speedMps));
  return best.speedMps - excess / sum(best.still, (echo) => weightOf(echo) * echo.cosine);
}
