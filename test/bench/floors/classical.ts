import { simulateStreet } from '@main/simulate/street/street';
import { bundled } from '../bundled';
import { scipyMs } from '../peers';
import { medianMs } from '../timing';

const street = simulateStreet({ radar: { loops: 255 } });

async function viewsMs() {
  const { frameMaps } = await bundled('review/frame-maps');
  const frame = street.frame(0);
  return medianMs(() => frameMaps({ description: street.description, readFrame: async () => frame }, 0), 60);
}

export default [
  { work: 'FMCW frame to both views', floor: 4, ours: viewsMs, theirs: () => scipyMs('fmcwViewsMsPerFrame') },
];
