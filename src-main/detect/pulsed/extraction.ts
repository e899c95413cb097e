import { fromDb } from '@main/domain/plane';
import { reusedRoom } from '@main/domain/room';
import type { CompressedCpi } from '@main/signal/pulse-compression';
import type { ArrayBeams } from './array-beams';
import { overClutterMap } from './clutter-map';
import { cellsApart } from './doppler-filters';
import { rangeResponse } from './range-response';
import type { Scan, Scanner, ScanOptions } from './scan';
import { absorb, discounted, isSameCell, type Optics, type Sighting, sightingsOf } from './sightings';
import { isWithin, type Swath } from './swath';
import { unmask } from './unmasking';
import { type View, viewerOf } from './views';

export interface Target extends Sighting {
  view: View;
  /** The phase advance from element to element of an array, in cycles. */
  direction?: number;
}

/** Looks on at each view's first scan. */
interface Onlooker {
  snrsOf?(view: View): ScanOptions['snrs'];
  /** While the scan's backgrounds hold. */
  onScan?(view: View, cpi: CompressedCpi, scan: Scan): void;
}

/** Scores allow for the search over all views. */
export type Extractor = (raw: Float32Array, lowestScore: number, onlooker?: Onlooker) => Promise<Target[]>;

/** Float32 rounding of the strongest echo makes peaks this far under it. */
const DYNAMIC_RANGE = 1e-11;

/** From a CPI's samples to its targets. */
export function extractorOf(swath: Swath, scanner: Scanner): Extractor {
  const optics = { swath, response: rangeResponse(swath) };
  const { viewsOf, viewScore, overViews } = viewerOf(swath);
  const [{ map }, room] = [swath.chain, reusedRoom()];

  return async (raw, wantedScore, { snrsOf, onScan } = {}) => {
    const lowestScore = viewScore(wantedScore);
    async function scan(cpi: CompressedCpi, options: ScanOptions): Promise<Scan> {
      const found = await scanner.scan(cpi, lowestScore, options);
      return map ? overClutterMap(map, cpi, found) : found;
    }
    const { views, array } = viewsOf(raw);
    const all: Target[] = [];
    for (const view of views) {
      const cpi = view.cpi();
      const found = await scan(cpi, { raw: view.raw, snrs: snrsOf?.(view) });
      onScan?.(view, cpi, found);
      all.push(...sightingsOf(optics, cpi, found, lowestScore).map((sighting) => ({ ...sighting, view })));
    }
    let targets = acrossViews(optics, all, lowestScore);
    for (const view of scanner.needsRaw ? [] : new Set(targets.map((target) => target.view))) {
      const own = targets.filter((target) => target.view === view);
      const added = await unmask(optics, view.cpi(), own, {
        scan,
        isClassical: scanner.isClassical,
        lowestScore,
        room,
      });
      if (added.length > 0)
        targets = acrossViews(optics, [...targets, ...added.map((each) => ({ ...each, view }))], lowestScore);
    }
    return targets
      .filter(({ delay, power }) => power > DYNAMIC_RANGE * targets[0].power && isInGate(swath, delay))
      .map((target) => ({
        ...target,
        score: overViews(target.score),
        cells: target.cells.map((cell) => ({ ...cell, score: overViews(Math.max(0, cell.score)) })),
        ...(array && onArray(optics, array, target)),
      }));
  };
}

/** From here up, an echo's own sidelobes turn the beams against it. */
const SELF_NULLING_SNR = fromDb(20);

function onArray({ swath, response }: Optics, array: ArrayBeams, target: Target): Partial<Target> {
  const { delay, cycles, power, noisePower } = target;
  const direction = array.directionAt(delay, cycles);
  if (power < SELF_NULLING_SNR * noisePower) return { direction };
  const isTrained = (sample: number): boolean =>
    isWithin(swath.whole, sample) && Math.abs(sample - delay) > response.reach;
  const snr = array.snrOf({ delay, cycles, direction }, isTrained) ?? 0;
  return { direction, noisePower: Math.min(noisePower, power / snr) };
}

/** An echo whose skirt reaches in from outside is not of the tested ranges. */
function isInGate({ tested, cell }: Swath, delay: number): boolean {
  return isWithin({ first: tested.first - cell / 2, end: tested.end + cell / 2 }, delay);
}

/** A beam that lets clutter in can have the more power. */
const isClearer = (a: Target, b: Target): boolean => a.power / a.noisePower > (4 * b.power) / b.noisePower;

/** The strongest sighting of each target. In a wrong beam it is weaker, and at a wrong walk also smeared. */
function acrossViews({ swath, response }: Optics, sightings: Target[], lowestScore: number): Target[] {
  const kept: Target[] = [];
  function leakOf(source: Target, into: Target): number {
    if (source.view === into.view || isClearer(into, source)) return 0;
    const smear = Math.abs(source.view.walk - into.view.walk);
    const away = Math.max(0, Math.abs(source.delay - into.delay) - (smear * swath.cell) / 2);
    const inDoppler = Math.min(1, (1 + smear) / 2 / cellsApart(swath.radar, source.cycles, into.cycles));
    return Math.sqrt(source.power) * response.sidelobeAt(source.delay, away) * inDoppler;
  }
  for (const sighting of sightings.sort((a, b) => b.power - a.power)) {
    const twin = kept.find((other) => isSameCell(swath, other, sighting));
    const leak = kept.reduce((sum, other) => sum + leakOf(other, sighting), 0);
    const left = discounted(swath, sighting, Math.sqrt(sighting.power) - leak);
    if (twin && isClearer(sighting, twin)) {
      absorb(sighting, twin);
      kept[kept.indexOf(twin)] = sighting;
    } else if (twin) absorb(twin, sighting);
    else if (left.score >= lowestScore) kept.push(left);
  }
  return kept;
}
