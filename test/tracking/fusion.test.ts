import { projectBody } from '@main/domain/camera/boxes';
import { roughCalibration } from '@main/domain/camera/projection';
import { fromGround } from '@main/domain/place';
import { seededRandom } from '@main/signal/random';
import { centreOf } from '@main/tracking/fusion/body';
import { fuse } from '@main/tracking/fusion/fuse';
import { range } from 'd3-array';
import { expect, test } from 'vitest';

const camera = roughCalibration(960, 540, { heightM: 1.9 });
const WALKER = { lengthM: 0.6, widthM: 0.6, headingDeg: 0 };
const POSTS = [27, 31.5, 34].map((forwardM) => ({ rightM: 8.2, forwardM }));

const RADAR = { farthestM: 50, binM: 0.3, binMps: 0.25, turnMps: 16, txCount: 2, usesDoppler: true, hasAzimuth: true };

const fuseLooks = (looks) => fuse({ ...RADAR, camera, looks, pictureStepS: 0.3, isInView: () => true }, () => {});

/** Ten simulated seconds of one walker beside three posts. The walker echoes faintly, and not at all beyond `heardM`. */
async function follow(forwardAt, heardM, seed) {
  const random = seededRandom(seed);
  const centreAt = (frame) => ({ rightM: 7, forwardM: forwardAt(frame / 10) });
  const rangeAt = (frame) => fromGround(centreAt(frame)).rangeM;
  const blipOf = (point, velocityMps) => {
    const { rangeM, azimuthDeg } = fromGround(point);
    return {
      rangeM,
      azimuthDeg: azimuthDeg + 1.5 * random.normal(),
      velocityMps,
      snrDb: 12,
      isMoving: Math.abs(velocityMps) > 0.2,
    };
  };
  const looks = range(100).map((frame) => {
    const isHeard = rangeAt(frame) < heardM && random.uniform() < 0.6;
    const own = isHeard ? [blipOf(centreAt(frame), (rangeAt(frame + 0.01) - rangeAt(frame)) * 1000)] : [];
    const sides = Object.entries(projectBody(camera, centreAt(frame), WALKER, 1.75));
    const box = Object.fromEntries(sides.map(([side, px]) => [side, px + 0.7 * random.normal()]));
    const picture = frame % 3 === 0 ? { lagS: 0, boxes: [{ ...box, className: 'pedestrian', score: 0.9 }] } : undefined;
    return {
      frame,
      timeS: frame / 10,
      radarSpeedMps: 0,
      blips: [...POSTS.map((post) => blipOf(post, 0)), ...own],
      picture,
    };
  });
  const tracks = await fuseLooks(looks);
  const missOf = ({ estimate, look }) => Math.abs(fromGround(centreOf(estimate.mean)).rangeM - rangeAt(look.frame));
  return tracks.map(({ steps }) => ({ frames: steps.length, worstM: Math.max(...steps.map(missOf)) }));
}

test.each([1, 2, 3])('a faint walker who halts among posts keeps to their own range (seed %d)', async (seed) => {
  const tracks = await follow((s) => 25 + 1.3 * (Math.min(s, 3) + Math.max(s - 6, 0)), Infinity, seed);
  expect(tracks).toHaveLength(1);
  expect(tracks[0].frames).toBeGreaterThanOrEqual(95);
  expect(tracks[0].worstM).toBeLessThan(0.8);
});

test.each([1, 2, 3])(
  'a walker whom only the camera still sees is not left standing at a post (seed %d)',
  async (seed) => {
    const tracks = await follow((s) => 25 + 1.3 * s, 31, seed);
    expect(tracks).toHaveLength(1);
    // The radar hears the first 41 frames.
    expect(Math.abs(tracks[0].frames - 41)).toBeLessThanOrEqual(5);
    expect(tracks[0].worstM).toBeLessThan(0.8);
  },
);

const CAR = { lengthM: 4.5, widthM: 1.85, headingDeg: 0 };

/** Four simulated seconds of a car that drives straight away at 4 m/s. `blipsAt` is given its rear's echo. */
function followCar({ blipsAt, hasBox }) {
  const looks = range(40).map((frame) => {
    const forwardM = 12 + 0.4 * frame;
    const rear = { rangeM: forwardM - CAR.lengthM / 2, azimuthDeg: 0, velocityMps: 4, snrDb: 45, isMoving: true };
    const box = { ...projectBody(camera, { rightM: 0, forwardM }, CAR, 1.55), className: 'car', score: 0.9 };
    const picture = frame % 3 === 0 ? { lagS: 0, boxes: hasBox(frame) ? [box] : [] } : undefined;
    return { frame, timeS: frame / 10, radarSpeedMps: 0, blips: blipsAt(frame, rear), picture };
  });
  return fuseLooks(looks);
}

test('two boxes make an object of an echo that comes with them, but not of one that the camera mostly overlooks', async () => {
  const hasBox = (frame) => frame >= 36;
  const [glimpsed] = await followCar({ hasBox, blipsAt: (frame, rear) => (frame >= 35 ? [rear] : []) });
  expect(glimpsed.steps.map(({ look }) => look.frame)).toEqual(range(35, 40));
  expect(await followCar({ hasBox, blipsAt: (_, rear) => [rear] })).toEqual([]);
});

test('a car that both sensors have lost does not go on along a far fainter echo', async () => {
  const [{ steps }] = await followCar({
    hasBox: (frame) => frame < 20,
    blipsAt: (frame, rear) => [frame < 20 ? rear : { ...rear, snrDb: 12 }],
  });
  expect(steps.at(-1).look.frame).toBe(19);
});

test('a motorcycle that comes where a walker vanished is not joined to the walker', async () => {
  const stateAt = (frame) => {
    if (frame <= 30) return { className: 'pedestrian', size: WALKER, forwardM: 24 + 0.13 * frame, velocityMps: 1.3 };
    const size = { lengthM: 2.1, widthM: 0.8, headingDeg: 180 };
    return frame >= 60 && { className: 'motorcycle', size, forwardM: 24 - 0.54 * (frame - 60), velocityMps: -5.4 };
  };
  const looks = range(72).map((frame) => {
    const { className, size, forwardM, velocityMps } = stateAt(frame);
    const boxes = size ? [{ ...projectBody(camera, { rightM: 0, forwardM }, size, 1.7), className, score: 0.9 }] : [];
    const blips = size
      ? [{ rangeM: forwardM - size.lengthM / 2, azimuthDeg: 0, velocityMps, snrDb: 15, isMoving: true }]
      : [];
    return {
      frame,
      timeS: frame / 10,
      radarSpeedMps: 0,
      blips,
      picture: frame % 3 === 0 ? { lagS: 0, boxes } : undefined,
    };
  });
  expect((await fuseLooks(looks)).map(({ className }) => className)).toEqual(['pedestrian', 'motorcycle']);
});
