import type { PulsedRadar } from '@main/domain/radar';
import { samplesPerCell } from '@main/signal/pulse-axes';
import { coarseStep, type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import { dopplerBank } from '@main/signal/pulse-doppler';
import { stretchCells } from '../radar-match';
import { cellInputs, physicalShape } from './cell-inputs';
import { firstGate, gateScore } from './first-gate';
import type { Candidate, FrontEnd, Look } from './front-end';
import { GUARD_CELLS, REFERENCE_CELLS_A_SIDE } from './levels';
import { pointResponse } from './point-response';
import { type Surroundings, surroundingsOf } from './surroundings';

/** About 4 % of the cells in noise go on to the network. */
export const FIRST_GATE_SCORE = 1.4;
/** Samples between two gates are tested if either gate comes this near to passing. */
const NEAR_GATE_SCORE = 0.9;

/** Pulse compression, reference cells and a Doppler search, before a network that sees only the cells that pass. */
export function physicalFrontEnd(radar: PulsedRadar): FrontEnd {
  const { pulses } = radar;
  const bank = dopplerBank(pulses);
  const filter = firstGate(pulses, bank);
  const response = pointResponse(radar, GUARD_CELLS + REFERENCE_CELLS_A_SIDE + 2);
  const gatesPerCell = samplesPerCell(radar) / coarseStep(radar);
  const cellsPerStretch = stretchCells(radar);
  const vector = new Float32Array(2 * pulses);

  function stretchesOf({ gates, iq }: CompressedCpi): (gate: number) => Surroundings {
    const count = Math.max(1, Math.round(gates / gatesPerCell / cellsPerStretch));
    const stretches = Array.from({ length: count }, (_, index) => {
      const [firstGate, end] = [Math.ceil((index * gates) / count), Math.ceil(((index + 1) * gates) / count)];
      const part = iq.subarray(2 * pulses * firstGate, 2 * pulses * end);
      return surroundingsOf(part, { firstGate, gates: end - firstGate, gatesPerCell }, bank);
    });
    return (gate) => stretches[Math.floor((gate * count) / gates)];
  }

  function look(cpi: CompressedCpi): Look {
    const { samples, step, gates } = cpi;
    const stretchAt = stretchesOf(cpi);
    const [scores, cycles] = [new Float32Array(samples), new Float32Array(samples)];
    const candidates: Candidate[] = [];
    const nearestGate = (sample: number): number => Math.min(gates - 1, Math.round(sample / step));

    function test(sample: number): number {
      const around = stretchAt(nearestGate(sample));
      const sinr = filter.test(around, nearestGate(sample) - around.firstGate, vectorAt(cpi, sample, vector), 0);
      return gateScore(sinr, pulses);
    }

    function lastTested(sample: number): Candidate {
      const around = stretchAt(nearestGate(sample));
      const gate = nearestGate(sample) - around.firstGate;
      cycles[sample] = filter.cycles();
      const cell = { cpi, around, sample, gate, cycles: cycles[sample], texture: filter.texture() };
      const inputs: Candidate['inputs'] = () =>
        cellInputs({ ...cell, pulses: vectorAt(cpi, sample, vector) }, response);
      return { sample, isCluttered: around.modes.length > 0, inputs };
    }

    function visit(sample: number): void {
      scores[sample] = test(sample);
      if (scores[sample] > FIRST_GATE_SCORE) candidates.push(lastTested(sample));
      else cycles[sample] = filter.cycles();
    }

    for (let sample = 0; sample < samples; sample += step) visit(sample);
    for (let before = 0; before < samples; before += step) {
      const after = Math.min(before + step, (gates - 1) * step);
      const isNear = Math.max(scores[before], scores[after]) > NEAR_GATE_SCORE;
      for (let sample = before + 1; sample < Math.min(samples, before + step); sample++) {
        if (isNear) visit(sample);
        else {
          scores[sample] = scores[before] + ((scores[after] - scores[before]) * (sample - before)) / step;
          cycles[sample] = cycles[nearestGate(sample) * step];
        }
      }
    }
    function candidateAt(sample: number): Candidate {
      test(sample);
      return lastTested(sample);
    }
    return { candidates, candidateAt, scores, cycles };
  }

  return { shape: physicalShape(pulses), look };
}
