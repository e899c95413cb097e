import { describe, expect, test } from 'vitest';
import { toDb } from '@main/domain/plane';
import { energyOf } from '@main/signal/pulse-shape';
import { seededRandom } from '@main/signal/random';
import { simulateCpi } from '@main/simulate/pulsed/cpi';
import { PAPER_RADAR } from '@main/simulate/pulsed/radar-equation';
import { bodyOf } from '@main/simulate/ray-tracing/body';
import { poseAt } from '@main/simulate/ray-tracing/flight';
import { centred, SHAPES } from '@main/simulate/ray-tracing/shapes';
import { tracedTarget, trainingSignatures } from '@main/simulate/ray-tracing/traced-target';
import { detectorOf } from '../detect/pulsed-trials';

const WAVELENGTH_M = 0.05;
const radar = { ...PAPER_RADAR, carrierHz: 299_792_458 / WAVELENGTH_M };
const HOVER = { distanceM: 10_000, azimuthDeg: 0, heightM: 20, speedMps: 0, headingDeg: 0, turnDegPerS: 0 };
const shape = (name, material = 'metal') => bodyOf(SHAPES[name](material));
const traced = (body, flight = {}, scene = {}, timeS = 0, of = radar) =>
  tracedTarget(of, { body, flight: { ...HOVER, ...flight }, radarHeightM: 20, ...scene }, timeS);
const expectWithinDb = (value, expected, toleranceDb) =>
  expect(Math.abs(toDb(value / expected))).toBeLessThan(toleranceDb);
const PLATE_M2 = (4 * Math.PI) / WAVELENGTH_M ** 2;

describe('cross-sections', () => {
  test.each([0, 0.5, 1, 2.05, 5, 20.7])('of a plate at %f degrees follow physical optics', (headingDeg) => {
    const angle = (headingDeg * Math.PI) / 180;
    const across = (2 * Math.PI * Math.sin(angle)) / WAVELENGTH_M;
    const expected = PLATE_M2 * (Math.cos(angle) * (across === 0 ? 1 : Math.sin(across) / across)) ** 2;
    expectWithinDb(traced(shape('plate'), { headingDeg }).rcsM2, expected, 0.1);
  });

  test.each([0, 10, 25])('of a dihedral at %i degrees come from its second bounce', (headingDeg) => {
    const expected = 4 * PLATE_M2 * Math.sin(((45 - headingDeg) * Math.PI) / 180) ** 2;
    expectWithinDb(traced(shape('dihedral'), { headingDeg }).rcsM2, expected, 0.3);
    expect(traced(shape('dihedral'), { headingDeg }, { bounces: 1 }).rcsM2).toBeLessThan(expected / 300);
  });

  test('of a trihedral need three bounces', () => {
    expectWithinDb(traced(shape('trihedral')).rcsM2, 3 * PLATE_M2, 0.3);
    expect(traced(shape('trihedral'), {}, { bounces: 2 }).rcsM2).toBeLessThan(PLATE_M2 / 30);
  });

  test('of a sphere are its outline', () => {
    expectWithinDb(traced(shape('sphere'), { headingDeg: 17 }).rcsM2, Math.PI / 4, 0.5);
  });

  test("fall with a material's reflection, and with what hides a part", () => {
    expectWithinDb(traced(shape('plate', 'fibreglass')).rcsM2, PLATE_M2 / 9, 0.05);
    const [screen] = SHAPES.plate('absorber');
    const inFront = { ...screen, corners: screen.corners.map((value, at) => (at % 3 === 1 ? value - 1 : value)) };
    expectWithinDb(traced(bodyOf([...SHAPES.plate('metal'), inFront])).rcsM2, PLATE_M2 / 100, 0.05);
  });
});

test.each([3, 6.25, 9, 11, 30])('ground multipath at a height of %f m follows two-ray propagation', (heightM) => {
  const small = bodyOf(centred(SHAPES.plate('metal'), 0.2));
  const free = traced(small, { heightM }).rcsM2;
  const gain = 16 * Math.sin((2 * Math.PI * 20 * heightM) / (WAVELENGTH_M * 10_000)) ** 4;
  expectWithinDb(traced(small, { heightM }, { ground: 'metal' }).rcsM2, free * gain, 0.1);
});

describe('motion', () => {
  const TURNING = { distanceM: 8000, azimuthDeg: 20, heightM: 900, speedMps: 200, headingDeg: 130, turnDegPerS: 6 };

  test('a full turn closes its circle, banked inwards', () => {
    const [start, half, whole] = [0, 30, 60].map((timeS) => poseAt(TURNING, timeS));
    expect(whole.position.distanceTo(start.position)).toBeCloseTo(0, 6);
    expect(half.position.distanceTo(start.position)).toBeCloseTo((200 * 60) / Math.PI, 6);
    const [nose, up] = [
      [0, 1, 0],
      [0, 0, 1],
    ].map((axis) => start.velocity.clone().fromArray(axis).applyQuaternion(start.attitude));
    expect(nose.dot(start.velocity)).toBeCloseTo(200, 6);
    expect(up.dot(half.position.clone().sub(start.position).normalize())).toBeCloseTo(
      Math.sin(Math.atan(20.944 / 9.80665)),
      4,
    );
  });

  test("each path's Doppler carries its phase to where tracing again finds it", () => {
    const offCentre = bodyOf(
      SHAPES.trihedral('metal').map((part) => ({
        ...part,
        corners: part.corners.map((value, at) => value + [8, 3, 1][at % 3]),
      })),
    );
    const flight = { ...TURNING, headingDeg: 30, heightM: 200 };
    const slow = { ...radar, priS: 1e-3 };
    const phaseAt = (timeS, pulse) => {
      const target = traced(offCentre, flight, { ground: 'sea', mostRays: 10_000 }, timeS, slow);
      const sumOf = (part) => target.signature.reduce((sum, { gains }) => sum + gains[2 * pulse + part], 0);
      return Math.atan2(sumOf(1), sumOf(0));
    };
    expect(Math.cos(phaseAt(0, 9) - phaseAt(0, 0))).toBeLessThan(0.8);
    expect(Math.cos(phaseAt(0, 9) - phaseAt(9 * 1e-3, 0))).toBeGreaterThan(0.999);
  });

  test('range, speed and acceleration agree with one another', () => {
    const [before, now, after] = [-0.01, 0, 0.01].map((timeS) =>
      traced(shape('plate'), TURNING, { mostRays: 1 }, timeS),
    );
    expect(now.velocityMps).toBeCloseTo((after.rangeM - before.rangeM) / 0.02, 3);
    expect(now.accelerationMps2).toBeCloseTo((after.velocityMps - before.velocityMps) / 0.02, 3);
  });

  test('a detector finds an aircraft at its place, with the SNR of the radar equation', async () => {
    const target = traced(shape('aircraft'), { ...TURNING, distanceM: 2500 }, {}, 1, PAPER_RADAR);
    const frame = simulateCpi(PAPER_RADAR, { targets: [target] }, seededRandom(1));
    const [peak] = (await detectorOf('ca-cfar', PAPER_RADAR).detect(frame, 1e-6)).peaks;
    expect(Math.abs(peak.rangeM - target.rangeM)).toBeLessThan(30);
    expect(Math.abs(peak.velocityMps - target.velocityMps)).toBeLessThan(15);
    expect(Math.abs(peak.snrDb - 30 - target.snrDb)).toBeLessThan(1.5);
  });
});

test('signatures for training keep the SNR that they are given', () => {
  const random = seededRandom(1);
  const powers = trainingSignatures(PAPER_RADAR, 12, random).map((signature) => {
    const target = { rangeM: 7000, velocityMps: 100, snrDb: 0, signature };
    return energyOf(simulateCpi(PAPER_RADAR, { targets: [target], isNoiseFree: true }, random).iq) / 1000;
  });
  for (const power of powers) expectWithinDb(power, 1, 2);
});
