import type { PulsedRadar } from '@main/domain/radar';
import { samplesPerCell } from '@main/signal/pulse-axes';
import { coarseStep, type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import { dopplerBank } from '@main/signal/pulse-doppler';
import { stretchCells } from '../radar-match';
import { cellInputs, physicalShape } from './cell-inputs';
import { type FirstGate, firstGate, gateScore } from './first-gate';
import type { Candidate, FrontEnd, Inputs, Look } from './front-end';
import { GUARD_CELLS, REFERENCE_CELLS_A_SIDE } from './levels';
import { type LikelihoodMeter, likelihoodMeter } from './likelihood';
import { type PointResponse, pointResponses } from './point-response';
import { type Surroundings, surroundingsOf } from './surroundings';

/** About 4 % of the cells in noise go on to the network. In clutter it knows more than the gate, which passes 10 %. */
const FIRST_GATE_SCORE = { clear: 1.4, cluttered: 1 };
/** Samples between two gates are tested if either gate comes this near to passing. */
const NEAR_SCORE = 0.45;
/** Under this SINR, the likeliest speed is a better guess than the best filter's. */
const WEAK_SINR = 30;

interface Tools {
  pulses: number;
  filter: FirstGate;
  likelihoods: LikelihoodMeter;
  responses: PointResponse[];
}

/** Pulse compression, reference cells and a Doppler search, before a network that sees only the cells that pass. */
export function physicalFrontEnd(radar: PulsedRadar): FrontEnd {
  const { pulses } = radar;
  const bank = dopplerBank(pulses);
  const responses = pointResponses(radar, GUARD_CELLS + REFERENCE_CELLS_A_SIDE + 2);
  const tools = { pulses, filter: firstGate(pulses, bank), likelihoods: likelihoodMeter(pulses), responses };
  const gatesPerCell = samplesPerCell(radar) / coarseStep(radar);
  const gatesPerStretch = gatesPerCell * stretchCells(radar);

  function stretchesOf({ gates, iq }: CompressedCpi): (gate: number) => Surroundings {
    const count = Math.max(1, Math.round(gates / gatesPerStretch));
    const stretches = Array.from({ length: count }, (_, index) => {
      const [firstGate, end] = [Math.ceil((index * gates) / count), Math.ceil(((index + 1) * gates) / count)];
      const part = iq.subarray(2 * pulses * firstGate, 2 * pulses * end);
      return surroundingsOf(part, { firstGate, gates: end - firstGate, gatesPerCell }, bank);
    });
    return (gate) => stretches[Math.floor((gate * count) / gates)];
  }

  return { shape: physicalShape(pulses), look: (cpi) => look(tools, cpi, stretchesOf(cpi)) };
}

function look(tools: Tools, cpi: CompressedCpi, stretchAt: (gate: number) => Surroundings): Look {
  const { samples, step, gates } = cpi;
  const [scores, cycles] = [new Float32Array(samples), new Float32Array(samples)];
  const vector = new Float32Array(2 * tools.pulses);
  const candidates: Candidate[] = [];
  const nearestGate = (sample: number): number => Math.min(gates - 1, Math.round(sample / step));
  const passingScore = (sample: number): number =>
    stretchAt(nearestGate(sample)).modes.length > 0 ? FIRST_GATE_SCORE.cluttered : FIRST_GATE_SCORE.clear;

  function test(sample: number): void {
    const around = stretchAt(nearestGate(sample));
    const sinr = tools.filter.test(around, nearestGate(sample) - around.firstGate, vectorAt(cpi, sample, vector));
    scores[sample] = gateScore(sinr, tools.pulses);
  }

  function lastTested(sample: number): Candidate {
    const around = stretchAt(nearestGate(sample));
    const [gate, isCluttered] = [nearestGate(sample) - around.firstGate, around.modes.length > 0];
    const match = tools.filter.match();
    function inputs(): Inputs {
      const pulses = vectorAt(cpi, sample, vector);
      const likelihoods = tools.likelihoods(around, gate, pulses, match.cycles);
      const best = isCluttered && match.sinr < WEAK_SINR ? likelihoods.cycles : match.cycles;
      cycles[sample] = best;
      return cellInputs({ ...match, cycles: best, cpi, around, sample, gate, pulses }, likelihoods, tools.responses);
    }
    return { sample, isCluttered, inputs };
  }

  function visit(sample: number): void {
    test(sample);
    cycles[sample] = tools.filter.cycles();
    if (scores[sample] > passingScore(sample)) candidates.push(lastTested(sample));
  }

  for (let sample = 0; sample < samples; sample += step) visit(sample);
  for (let before = 0; before < samples; before += step) {
    const after = Math.min(before + step, (gates - 1) * step);
    const isNear = Math.max(scores[before], scores[after]) > passingScore(before) - NEAR_SCORE;
    for (let sample = before + 1; sample < Math.min(samples, before + step); sample++) {
      scores[sample] = scores[before] + ((scores[after] - scores[before]) * (sample - before)) / step;
      cycles[sample] = cycles[nearestGate(sample) * step];
      if (isNear) visit(sample);
    }
  }
  function candidateAt(sample: number): Candidate {
    test(sample);
    return lastTested(sample);
  }
  return { candidates, candidateAt, scores, cycles };
}
