import { fromDb } from '@main/domain/plane';
import type { Room } from '@main/domain/room';
import { type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import { max } from 'd3-array';
import { addScaled, along, type Complex, outputOf, powerOf, quotient, tone } from './complex-vectors';
import { cellsApart } from './doppler-filters';
import { fitEcho } from './echo-fit';
import { rescored } from './hits';
import { addEcho } from './range-response';
import type { Scan, ScanOptions } from './scan';
import { type Optics, rangeSidelobes, type Sighting, sightingsOf, TOWERING_SNR } from './sightings';
import { LEVEL_CELLS, strandOf } from './strand';
import { isWithin } from './swath';

/** From here up, an echo raises its neighbours' thresholds at its own speed. */
const STRONG_SNR = fromDb(16);
/** A peak this far over the noise may be a hidden target. With more of them than this, they are clutter. */
const NEIGHBOURS = { snr: 14, most: 5 };
/** Two levels of the same noise seldom differ by this factor. */
const RAISED = 2;
const MOST_ROUNDS = 2;
const MOST_PER_ROUND = 8;

function mayHideOthers(optics: Optics, sighting: Sighting): boolean {
  const { power, noisePower, strand, delay } = sighting;
  if (power < STRONG_SNR * noisePower || !isWithin(optics.swath.whole, delay)) return false;
  const least = NEIGHBOURS.snr * noisePower;
  const others = strand
    .summitsOver(least)
    .filter((other) => Math.abs(other.delay - delay) > optics.swath.cell)
    .filter(
      (other) => Math.sqrt(other.power) - rangeSidelobes(optics, { ...other, noisePower, strand }) > Math.sqrt(least),
    );
  return others.length <= NEIGHBOURS.most && (others.length > 0 || power > TOWERING_SNR * noisePower);
}

interface Rescanning {
  scan(cpi: CompressedCpi, options: ScanOptions): Scan | Promise<Scan>;
  isClassical: boolean;
  lowestScore: number;
  room: Room;
}

/**
 * Subtracts the strong echoes that may hide others from a copy of the compressed pulses, and scans that again, after
 * Högbom's CLEAN. It returns the sightings that this adds, and measures those echoes anew.
 */
export async function unmask(
  optics: Optics,
  original: CompressedCpi,
  known: Sighting[],
  { scan, isClassical, lowestScore, room }: Rescanning,
): Promise<Sighting[]> {
  const removed: { echo: Sighting; peak: Complex }[] = [];
  let [rest, added, latest]: [CompressedCpi, Sighting[], Scan?] = [original, []];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const strong = (round === 0 ? known : added).filter((each) => mayHideOthers(optics, each)).slice(0, MOST_PER_ROUND);
    if (strong.length === 0) break;
    if (rest === original)
      (rest = { ...original, iq: room('rest', Float32Array, original.iq.length) }).iq.set(original.iq);
    for (const echo of strong) removed.push({ echo, peak: subtract(optics, rest, echo) });
    const reach = optics.response.reach + LEVEL_CELLS * optics.swath.cell;
    latest = await scan(rest, {
      isWanted: (sample) => removed.some(({ echo }) => Math.abs(echo.delay - sample) < reach),
    });
    added = sightingsOf(optics, rest, latest, lowestScore, { echoes: removed.map(({ echo }) => echo), original });
  }
  for (const { echo, peak } of removed) {
    // With its own sidelobes gone from the reference cells, an echo shows its true SNR.
    const filter = (isClassical && latest?.backgrounds.filterAt(echo.sample, echo.cycles)) || echo.filter;
    echo.power = powerOf(peak) * outputOf(filter, tone(rest.width, echo.cycles));
    echo.noisePower = levelUnder(optics, rest, echo, filter);
    if (latest && isClassical) Object.assign(echo, rescored(echo, scoreAlone(optics, rest, latest, echo, peak)));
  }
  return [...removed.map(({ echo }) => echo).filter((echo) => !known.includes(echo)), ...added];
}

/** An echo that is no point leaves sidelobes behind. If they explain the level near it, the one past their reach counts. */
function levelUnder({ swath, response }: Optics, rest: CompressedCpi, echo: Sighting, filter: Float32Array): number {
  const strand = strandOf(swath, rest, filter, echo.sample, response.reach + LEVEL_CELLS * swath.cell);
  const [near, past] = [strand.level(), strand.level(response.reach)];
  const sidelobes = echo.power * response.sidelobeAt(echo.delay, response.reach / 2) ** 2;
  return near > RAISED * past && near < past + sidelobes ? past : near;
}

/** Takes out what comes through the echo's filter, and corrects its delay. Returns the height of its compressed peak. */
function subtract(optics: Optics, cpi: CompressedCpi, echo: Sighting): Complex {
  const { delay, amplitude, shape } = fitEcho(
    optics,
    strandOf(optics.swath, cpi, echo.filter, echo.sample, 0),
    echo.delay,
  );
  echo.delay = delay;
  const course = tone(cpi.width, echo.cycles);
  const [real, imaginary] = quotient(amplitude, along(echo.filter, course));
  addEcho(cpi, shape, course, [-real, -imaginary]);
  return [real * optics.response.height, imaginary * optics.response.height];
}

/** An echo's score with all the others out, if that is higher. */
function scoreAlone(
  { swath }: Optics,
  rest: CompressedCpi,
  { backgrounds }: Scan,
  echo: Sighting,
  peak: Complex,
): number {
  const vector = vectorAt(rest, echo.sample, new Float32Array(2 * rest.width));
  addScaled(vector, tone(rest.width, echo.cycles), ...peak);
  const { law, peaks } = backgrounds.at(echo.sample);
  const own = peaks(vector, 0, law.threshold(1)).filter(
    ({ cycles }) => cellsApart(swath.radar, cycles, echo.cycles) < 1,
  );
  return Math.max(echo.score, max(own, ({ statistic }) => law.score(statistic)) ?? 0);
}
