// Echoes from first principles, with antenna places typed from TI's tables, so that nothing here shares the product's geometry.
import { fmcwDetector } from '@main/detect/fmcw/detector';
import { seededRandom } from '@main/signal/random';
import { range } from 'd3-array';
import { expect } from 'vitest';
import { bytesOf, framesOf } from './support';

const C = 299_792_458;
const RADIANS = Math.PI / 180;

/** In the units of a .cfg file. */
export const CHIRP = { ghz: 77, idle: 25, adc: 5, ramp: 42, slope: 24, samples: 64, ksps: 2000, loops: 16 };
export const CHIRP_60 = { ...CHIRP, ghz: 60.5 };
export const TARGET = { rangeM: 5, velocityMps: 1.5, azimuthDeg: 20, elevationDeg: 0, amplitude: 100 };

/** [right, down] seen from the front, and a sign, as in the SDK's table. */
const ROW = range(4).map((place) => [place, 0]);
export const PLACES = {
  BOOST: {
    tx: [
      [0, 1],
      [2, 0],
      [4, 1],
    ],
    rx: ROW,
  },
  xWR1642BOOST: {
    tx: [
      [0, 0],
      [4, 0],
    ],
    rx: ROW,
  },
  xWR1843AOP: {
    tx: [
      [0, 0],
      [0, 1],
      [0, 2],
    ],
    rx: ROW.toReversed(),
  },
  xWR6843ODS: {
    tx: [
      [0, 0],
      [2, 0],
      [2, 2],
    ],
    rx: [
      [0, 0],
      [0, 1, -1],
      [1, 1, -1],
      [1, 0],
    ],
  },
  xWR6843AOP: {
    tx: [
      [0, 0],
      [2, 2],
      [0, 2],
    ],
    rx: [
      [1, 1],
      [1, 0, -1],
      [0, 1],
      [0, 0, -1],
    ],
  },
};
PLACES.xWR6843ISK = PLACES.BOOST;

/**
 * Frames as [chirp][receiver] rows of [I, Q]. A slot lists its transmitters from 1, negative where the sign is flipped.
 * `gainOf` gives a channel's error as [size, radians].
 */
export function echoesOf(chirp, { tx, rx }, slots, targets = [TARGET], options = {}) {
  const {
    frames = 2,
    gainOf = () => [1, 0],
    loopS = slots.length * (chirp.idle + chirp.ramp) * 1e-6,
    seed = 1,
  } = options;
  const random = seededRandom(seed);
  return range(frames).map(() =>
    range(chirp.loops * slots.length).map((index) =>
      rx.map(([rxRight, rxDown, rxSign = 1], receiver) => {
        const row = new Float32Array(2 * chirp.samples);
        random.fillNormal(row, 10);
        const slot = index % slots.length;
        const timeS =
          (Math.floor(index / slots.length) - chirp.loops / 2) * loopS + slot * (chirp.idle + chirp.ramp) * 1e-6;
        for (const { rangeM, velocityMps, azimuthDeg, elevationDeg = 0, amplitude } of targets) {
          for (const sender of slots[slot]) {
            const [txRight, txDown, txSign = 1] = tx[Math.abs(sender) - 1];
            const path =
              (txRight + rxRight) * Math.sin(azimuthDeg * RADIANS) +
              (txDown + rxDown) * Math.sin(elevationDeg * RADIANS);
            for (let sample = 0; sample < chirp.samples; sample++) {
              const [size, errorRad] = gainOf(Math.abs(sender) - 1, receiver, sample);
              const weight = amplitude * size * Math.sign(sender) * txSign * rxSign;
              const hertz = chirp.ghz * 1e9 + chirp.slope * 1e12 * (chirp.adc * 1e-6 + sample / (chirp.ksps * 1e3));
              const phase = (4 * Math.PI * hertz * (rangeM + velocityMps * timeS)) / C + Math.PI * path + errorRad;
              row[2 * sample] += weight * Math.cos(phase);
              row[2 * sample + 1] += weight * Math.sin(phase);
            }
          }
        }
        return row.map(Math.round);
      }),
    ),
  );
}

export const inTurn = (...transmitters) => transmitters.map((number) => [number]);
export const wordsOf = (values) => bytesOf(Int16Array.from(values));

/** I, I, Q, Q. */
export function twoLanes(frames) {
  return wordsOf(frames.flat(2).flatMap((row) => [...row].map((_, at) => row[at + [0, 1, -1, 0][at % 4]])));
}

export const profileLine = ({ ghz, idle, adc, ramp, slope, samples, ksps }, id = 0) =>
  `profileCfg ${id} ${ghz} ${idle} ${adc} ${ramp} 0 0 ${slope} 1 ${samples} ${ksps} 0 0 30`;

export function cfgFor(chirp, masks, ...lines) {
  return [
    'channelCfg 15 7 0',
    'adcCfg 2 1',
    'adcbufCfg -1 0 0 1 1',
    profileLine(chirp),
    ...masks.map((mask, index) => `chirpCfg ${index} ${index} 0 0 0 0 0 ${mask}`),
    `frameCfg 0 ${masks.length - 1} ${chirp.loops} 0 50 1 0`,
    ...lines,
  ].join('\n');
}

export async function strongestOf(finding) {
  const [frame] = await framesOf(finding, [0]);
  const { peaks } = await fmcwDetector(finding.description.radar, 'ca').detect(frame, 1e-6);
  return peaks.toSorted((a, b) => b.snrDb - a.snrDb)[0];
}

export async function expectTarget(finding, target = TARGET, keys = ['rangeM', 'velocityMps', 'azimuthDeg']) {
  const peak = await strongestOf(finding);
  const most = { rangeM: 0.03, velocityMps: 0.1, azimuthDeg: 1, elevationDeg: 2 };
  for (const key of keys) expect(Math.abs(peak[key] - target[key]), `${key} ${peak[key]}`).toBeLessThan(most[key]);
}

export const LUA = `
local SLOPE, chirp = 48 / 2, { samples = 2 ^ 6, rate = 2000 }
local function check(status, name) if status ~= 0 then WriteToLog(name) end end
res, efuse = ar1.ReadRegister(0xFFFFE214, 0, 31)
ar1.SelectChipVersion("XWR1843")
check(ar1.ChanNAdcConfig(1, 0, 1, 1, 1, 1, 1, 2, 1, 0), "channels")
if efuse == 1 then ar1.LPModConfig(0, 1) else ar1.LPModConfig(0, 0) end
-- ar1.ProfileConfig(0, 76, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 0, 30)
if (ar1.ProfileConfig(0, 77, 25, 5, 42, 0, 0, 0, 0, 0, 0, SLOPE, 0, chirp.samples, chirp["rate"], 0, 0, 30) == 0) then
  for index = 0, 1 do ar1.ChirpConfig(index, index, 0, 0, 0, 0, 0, 1 - index, 0, index) end
else
  ar1.ChirpConfig(0, 1, 0, 0, 0, 0, 0, 0, 1, 0)
end
ar1.FrameConfig(0, 1, 0, math.floor(33 / 2), 50, 0, 0, 1)
`;

const section = (name, values) =>
  `<apiname_${name}_cfg>${Object.entries(values)
    .map(([key, value]) => `<param name="${key}" value="${value}" />`)
    .join('')}</apiname_${name}_cfg>`;
export const XML = `<?xml version="1.0"?><Configuration>${[
  section('channel', { tx0En: 1, tx1En: 0, tx2En: 1, rx0En: 1, rx1En: 1, rx2En: 1, rx3En: 1 }),
  section('adc', { bitsVal: 2, formatVal: 1, IQSwap: 0 }),
  section('lvdslane', { lane1En: 1, lane2En: 1, lane3En: 0, lane4En: 0 }),
  section('profile', {
    startFreqConst: '77,0',
    idleTimeConst: 25,
    adcStartTimeConst: 5,
    rampEndTime: 42,
    freqSlopeConst: 24,
    numAdcSamples: 64,
    digOutSampleRate: 2000,
  }),
  section('chirp', { chirpStartIdx: 1, chirpEndIdx: 1, tx1Enable: 0, tx2Enable: 0, tx3Enable: 1 }),
  section('frame', { fchirpStartIdx: 0, fchirpEndIdx: 1, frameCount: 0, loopCount: 16, periodicity: 50 }),
].join('')}</Configuration>`;

export const LOW_POWER_CFG = `channelCfg 7 3 0
chirpComnCfg 50 0 0 64 1 42 0
chirpTimingCfg 25 10 0 24 60.5
frameCfg 2 0 400 16 100 0
antGeometryCfg 0 0 1 1 0 2 0 1 1 2 0 3 2.453 2.453
compRangeBiasAndRxChanPhase 0.0 1 0 -1 0 1 0 -1 0 1 0 -1 0
adcLogging 1`;

export const INFINEON_CONFIG = {
  device_config: {
    fmcw_single_shape: {
      start_frequency_Hz: 60.62e9,
      end_frequency_Hz: 60.62e9 + 24e12 * 32e-6,
      sample_rate_Hz: 2e6,
      chirp_repetition_time_s: 67e-6,
      frame_repetition_time_s: 0.1,
      num_samples_per_chirp: 64,
      num_chirps_per_frame: 16,
      rx_antennas: [1, 2, 3],
    },
  },
};

const { rx_antennas: receivers, ...SHAPE } = INFINEON_CONFIG.device_config.fmcw_single_shape;
const loopOf = (count, periodS, inner) => ({ num_repetitions: count, repetition_time_s: periodS, sequence: [inner] });
export const INFINEON_SEQUENCE = {
  sequence: [loopOf(0, 0.1, loopOf(16, 67e-6, { ...SHAPE, num_samples: 64, rx_mask: 2 ** receivers.length - 1 }))],
};

export function cascadeJson({ ghz, idle, adc, ramp, slope, samples, ksps, loops }) {
  const mmWaveDevices = range(4).map((chip) => ({
    mmWaveDeviceId: chip,
    rfConfig: {
      rlChanCfg_t: { rxChannelEn: '0xF' },
      rlAdcOutCfg_t: { fmt: { b2AdcBits: 2, b2AdcOutFmt: 1 } },
      rlProfiles: [
        {
          rlProfileCfg_t: {
            profileId: 0,
            startFreqConst_GHz: ghz,
            idleTimeConst_usec: idle,
            adcStartTimeConst_usec: adc,
            rampEndTime_usec: ramp,
            freqSlopeConst_MHz_usec: slope,
            numAdcSamples: samples,
            digOutSampleRate: ksps,
          },
        },
      ],
      rlChirps: range(12).map((index) => {
        const txEnable = Math.floor((11 - index) / 3) === chip ? 1 << ((11 - index) % 3) : 0;
        return { rlChirpCfg_t: { chirpStartIdx: index, chirpEndIdx: index, profileId: 0, txEnable } };
      }),
      rlFrameCfg_t: { chirpStartIdx: 0, chirpEndIdx: 11, numLoops: loops, numFrames: 0, framePeriodicity_msec: 50 },
    },
  }));
  return { mmWaveDevices };
}

/** Each chirp behind a header with the SDK's mark. */
export function withChirpHeaders(capture, chirpBytes, mark = 'dc0adc0ada0cda0c') {
  const header = Buffer.concat([Buffer.from(mark, 'hex'), Buffer.alloc(44), Buffer.alloc(12, 0x0f)]);
  return Buffer.concat(
    range(0, capture.length, chirpBytes).flatMap((at) => [header, capture.subarray(at, at + chirpBytes)]),
  );
}

/** A pcap file of the card's UDP packets, in the order and the company that `arrange` gives them. */
export function pcapOf(capture, arrange = (frames) => frames) {
  const frames = range(0, capture.length, 1456).map((start, index) => {
    const payload = capture.subarray(start, start + 1456);
    const head = Buffer.alloc(52);
    head.write('08004500', 12, 'hex');
    head.writeUInt16BE(payload.length + 38, 16);
    head[23] = 17;
    head.writeUInt16BE(4098, 36);
    head.writeUInt16BE(payload.length + 18, 38);
    head.writeUInt32LE(index + 1, 42);
    head.writeUIntLE(start, 46, 6);
    return Buffer.concat([head, payload]);
  });
  const records = arrange(frames).flatMap((frame) => [
    bytesOf(Uint32Array.of(0, 0, frame.length, frame.length)),
    frame,
  ]);
  return Buffer.concat([
    Buffer.from('d4c3b2a1020004000000000000000000000004000100000', 'hex'),
    Buffer.alloc(1),
    ...records,
  ]);
}
