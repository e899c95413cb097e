import { max, min } from 'd3-array';
import type { PulsedRadar } from '@main/domain/radar';
import type { PulsedFile } from '@main/domain/radar-file';
import { contrastOf, pointContrastOf } from '@main/signal/pulse-focus';
import type { NdArray } from '../containers/nd-array';
import { spread } from '../listing';
import type { NamingRules } from './axes';
import { completed } from './completion';
import { canonicalFrame } from './frames';
import { fittingLayout, layoutOf, Misfit } from './layout';
import { radarOf } from './radar';
import { exchanged, isWorthTrying, turnedAxesWarning } from './refocus';

/** Noise alone gives a contrast of about 15, and never this. */
const SURE_CONTRAST = 100;
const CLEAR_CONTRAST_RATIO = 4;

/** What was stated of a pulsed array, beside its radar file. */
export interface PulsedGivens {
  arePulsesStated: boolean;
  replica?: number[];
}

/** MATLAB's arrays have the samples first and NumPy's last. With another axis taken for the samples, no echo is a point. */
export function withPulsedOrder(
  file: PulsedFile,
  array: NdArray,
  rules: NamingRules,
  { arePulsesStated, replica }: PulsedGivens,
  warnings: string[],
): PulsedFile {
  const layout = fittingLayout(array, file, rules);
  if (!layout || file.samples) return file;
  const { frameCount, lengths: { sample = 0 } = {} } = layout;
  const hasShortCpis = file.axes.includes('frame') && frameCount > sample;
  const isCutByDefault = !arePulsesStated && file.pulses !== undefined;
  const rivals = [...(hasShortCpis ? [file.axes.toReversed()] : []), exchanged(file.axes, 'pulse', 'sample')]
    .filter((axes) => isWorthTrying(axes, file.axes, array))
    .map((axes) => completed({ ...file, axes, ...(isCutByDefault && { pulses: undefined }) }, array, rules));
  const held = rivals.length > 0 ? (max(contrastsOf(file, array, rules, contrastOf, replica)) ?? 0) : Infinity;
  const needed = Math.max(SURE_CONTRAST, CLEAR_CONTRAST_RATIO * held);
  const winner = (rivals as PulsedFile[]).find(
    (rival) => held < SURE_CONTRAST && (min(contrastsOf(rival, array, rules, pointContrastOf, replica)) ?? 0) > needed,
  );
  // How long a CPI should be depends on which axis holds the pulses, so that is left to the user.
  if (winner && (isCutByDefault || winner.pulses !== file.pulses))
    throw new Misfit(`its echoes focus only with the axes ${winner.axes.join(', ')}. Name them so, or give "samples".`);
  if (winner) warnings.push(turnedAxesWarning(winner.axes, file.axes));
  else if (hasShortCpis && rules.dropsTrailingAxes && file.axes[0] === 'frame')
    warnings.push(
      `It is read as ${frameCount} CPIs of ${sample} samples. MATLAB's cubes mostly have the samples first and the CPIs last: check the axis order.`,
    );
  return winner ?? file;
}

/** Of two frames. None where the radar file does not fit. */
function contrastsOf(
  file: PulsedFile,
  array: NdArray,
  rules: NamingRules,
  measure: typeof contrastOf,
  replica?: number[],
): number[] {
  try {
    const layout = layoutOf(array, file, rules);
    const radar = radarOf(file, layout, [], replica) as PulsedRadar;
    const waveforms = file.waveform || replica ? [radar.waveform] : (['up-chirp', 'down-chirp'] as const);
    return spread(layout.frameCount, 2).map((index) => {
      const frame = canonicalFrame(layout.readFrame(index), file, index);
      return Math.max(...waveforms.map((waveform) => measure({ ...radar, waveform }, frame)));
    });
  } catch (error) {
    if (error instanceof Misfit) return [];
    throw error;
  }
}
