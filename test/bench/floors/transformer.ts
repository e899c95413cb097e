import { scipyMs } from '../peers';
import { detectMs, pulsedScene } from '../recordings';

export default [
  {
    work: 'Pulsed CPI to RD-Transformer detections: 6000 of noise',
    floor: 0.2,
    ours: () => detectMs('rd-transformer', pulsedScene([]), 6000, 500),
    theirs: () => scipyMs('pulsedDetectMsPerCpi'),
  },
];
