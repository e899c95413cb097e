import { toPlane } from '@main/domain/plane';
import { radCube } from '@main/signal/rad-cube';
import { seededRandom } from '@main/signal/random';
import { SAMPLE_SCENE } from '@main/simulate/pulsed/scene';
import { simulateStreet } from '@main/simulate/street/street';
import { scipyMs } from '../peers';
import { detectMs, pulsedScene } from '../recordings';
import { medianMs } from '../timing';

const [FRAMES, DISTINCT_FRAMES, CPIS] = [900, 20, 20_000];
const street = simulateStreet({ radar: { loops: 255 } });
const { description } = street;

function noiseFrame(index) {
  const { txCount, rxCount, loops, samples } = description.radar;
  const iq = new Float32Array(2 * txCount * rxCount * loops * samples);
  return { kind: 'samples', iq: seededRandom(index).fillNormal(iq) };
}

function viewsMs() {
  const frame = street.frame(0);
  const bothViews = (cube) => [cube.rangeDoppler(), cube.rangeAzimuth()].map(toPlane);
  return medianMs(() => bothViews(radCube(description.radar, frame)), 60);
}

const fmcwRow = (scene, frame) => ({
  work: `FMCW frame to CFAR detections, ${scene}`,
  floor: 1,
  ours: () => detectMs('ca-cfar', { description, frame }, FRAMES, DISTINCT_FRAMES),
  theirs: () => scipyMs('fmcwDetectMsPerFrame'),
});

const pulsedRow = (scene, targets) => ({
  work: `Pulsed CPI to CFAR detections, ${scene}`,
  floor: 2,
  ours: () => detectMs('ca-cfar', pulsedScene(targets), CPIS),
  theirs: () => scipyMs('pulsedDetectMsPerCpi'),
});

export default [
  { work: 'FMCW frame to both views', floor: 4, ours: viewsMs, theirs: () => scipyMs('fmcwViewsMsPerFrame') },
  fmcwRow('noise', noiseFrame),
  fmcwRow('street', street.frame),
  pulsedRow('noise', []),
  pulsedRow('two faint targets', SAMPLE_SCENE.targets.slice(3)),
  pulsedRow('five targets, two of them strong', SAMPLE_SCENE.targets),
];
