import { win32 } from 'node:path';
import { range, sum } from 'd3-array';
import { z } from 'zod';
import { FileError } from '@main/domain/errors';
import { readJson } from '../text';
import { BY_RADAR_FILE, type ChirpRun, layoutByInterleaving, maskOf, phasesIn, type Setup, subframeOf } from './setup';

/** Masks are written as text, like "0xF". */
const number = z.union([z.number(), z.string().trim().min(1).transform(Number).pipe(z.number())]);
const numbers = <const Key extends string>(...keys: Key[]): z.ZodObject<Record<Key, typeof number>> =>
  z.object(Object.fromEntries(keys.map((key) => [key, number])) as Record<Key, typeof number>);

const VARIATIONS = ['startFreqVar_MHz', 'freqSlopeVar_KHz_usec', 'idleTimeVar_usec', 'adcStartTimeVar_usec'] as const;

const profileSchema = numbers(
  'profileId',
  'startFreqConst_GHz',
  'idleTimeConst_usec',
  'adcStartTimeConst_usec',
  'rampEndTime_usec',
  'freqSlopeConst_MHz_usec',
  'numAdcSamples',
  'digOutSampleRate',
).extend({ txPhaseShifter: number.default(0) });
const chirpSchema = z.intersection(
  numbers('chirpStartIdx', 'chirpEndIdx', 'profileId', 'txEnable'),
  z.object(Object.fromEntries(VARIATIONS.map((key) => [key, number.default(0)]))),
);

/** In the order of a subFrameCfg line. */
const SUBFRAME_FIELDS = [
  'forceProfileIdx',
  'chirpStartIdx',
  'numOfChirps',
  'numLoops',
  'burstPeriodicity_msec',
  'chirpStartIdxOffset',
  'numOfBurst',
  'numOfBurstLoops',
  'subFramePeriodicity_msec',
] as const;
const sequenceSchema = numbers('numOfSubFrames', 'numFrames').extend({
  forceProfile: number.default(0),
  subFrameCfg: z.array(z.object({ rlSubFrameCfg_t: numbers(...SUBFRAME_FIELDS) })),
});

const shiftSchema = numbers('chirpStartIdx', 'chirpEndIdx', 'tx0PhaseShift', 'tx1PhaseShift', 'tx2PhaseShift');

const deviceSchema = z.object({
  mmWaveDeviceId: number.default(0),
  rfConfig: z.object({
    waveformType: z.string().default('legacyFrameChirp'),
    rlChanCfg_t: numbers('rxChannelEn'),
    rlAdcOutCfg_t: z.object({ fmt: numbers('b2AdcBits', 'b2AdcOutFmt') }),
    rlProfiles: z.array(z.object({ rlProfileCfg_t: profileSchema })),
    rlChirps: z.array(z.object({ rlChirpCfg_t: chirpSchema })),
    rlFrameCfg_t: numbers('chirpStartIdx', 'chirpEndIdx', 'numLoops', 'numFrames', 'framePeriodicity_msec').optional(),
    // Studio leaves an unused one half filled.
    rlAdvFrameCfg_t: z.object({ frameSeq: sequenceSchema }).optional().catch(undefined),
    rlBpmChirps: z
      .array(z.object({ rlBpmChirpCfg_t: numbers('chirpStartIdx', 'chirpEndIdx', 'constBpmVal') }))
      .nullish(),
    rlRfPhaseShiftCfgs: z.array(z.object({ rlRfPhaseShiftCfg_t: shiftSchema })).nullish(),
  }),
  rawDataCaptureConfig: z.object({ rlDevDataFmtCfg_t: numbers('iqSwapSel', 'chInterleave') }).optional(),
});

type RfConfig = z.infer<typeof deviceSchema>['rfConfig'];

const CASCADED_CHIPS = 4;
const MOST_CHIRPS = 512;

/** mmWave Studio's .mmwave.json. Only its .setup.json names the chip. */
export function readStudioJson(path: string, device?: string): Setup {
  const { mmWaveDevices } = readJson(path, z.object({ mmWaveDevices: z.array(deviceSchema).min(1) }));
  const devices = mmWaveDevices.toSorted((a, b) => a.mmWaveDeviceId - b.mmWaveDeviceId);
  if (devices.length > 1 && devices.length !== CASCADED_CHIPS)
    throw new FileError(path, `it describes ${devices.length} cascaded chips. Only the board with four is read.`);
  const [{ rfConfig, rawDataCaptureConfig }] = devices;
  const { rlAdcOutCfg_t: adc } = rfConfig;
  const format = rawDataCaptureConfig?.rlDevDataFmtCfg_t;
  return {
    device,
    rxMask: sum(devices, (each, chip) => each.rfConfig.rlChanCfg_t.rxChannelEn << (4 * chip)),
    bitsCode: adc.fmt.b2AdcBits,
    formatCode: adc.fmt.b2AdcOutFmt,
    isQFirst: format?.iqSwapSel === 1,
    layout: layoutByInterleaving(format?.chInterleave),
    profiles: rfConfig.rlProfiles.map(({ rlProfileCfg_t: profile }) => ({
      id: profile.profileId,
      startHz: profile.startFreqConst_GHz * 1e9,
      slopeHzPerS: profile.freqSlopeConst_MHz_usec * 1e12,
      idleS: profile.idleTimeConst_usec / 1e6,
      adcStartS: profile.adcStartTimeConst_usec / 1e6,
      rampS: profile.rampEndTime_usec / 1e6,
      samples: profile.numAdcSamples,
      sampleRateHz: profile.digOutSampleRate * 1e3,
      phases: phasesIn(profile.txPhaseShifter),
    })),
    chirps: devices.length > 1 ? cascadedChirps(devices.map((each) => chirpsOf(each.rfConfig))) : chirpsOf(rfConfig),
    // Two bits for each transmitter, of which the higher counts while it sends.
    flips: rfConfig.rlBpmChirps?.map(({ rlBpmChirpCfg_t: { chirpStartIdx, chirpEndIdx, constBpmVal } }) => ({
      first: chirpStartIdx,
      last: chirpEndIdx,
      txMask: maskOf(range(4).map((bit) => constBpmVal & (2 << (2 * bit)))),
    })),
    shifts: rfConfig.rlRfPhaseShiftCfgs?.map(({ rlRfPhaseShiftCfg_t: shift }) => ({
      first: shift.chirpStartIdx,
      last: shift.chirpEndIdx,
      phases: [shift.tx0PhaseShift, shift.tx1PhaseShift, shift.tx2PhaseShift],
    })),
    ...frameOf(path, rfConfig),
  };
}

function chirpsOf({ rlChirps }: RfConfig): ChirpRun[] {
  return rlChirps.map(({ rlChirpCfg_t: chirp }) => ({
    first: chirp.chirpStartIdx,
    last: chirp.chirpEndIdx,
    profile: chirp.profileId,
    txMask: chirp.txEnable,
    isVaried: VARIATIONS.some((key) => chirp[key] !== 0),
  }));
}

/** Every chip has every chirp, and sends in a few. Their transmitters are numbered on, three a chip. */
function cascadedChirps(byChip: ChirpRun[][]): ChirpRun[] {
  return range(MOST_CHIRPS).flatMap((index) => {
    const own = byChip.map((chirps) => chirps.findLast(({ first, last }) => first <= index && index <= last));
    const txMask = sum(own, (chirp, chip) => (chirp?.txMask ?? 0) << (3 * chip));
    return own[0] ? [{ ...own[0], first: index, last: index, txMask }] : [];
  });
}

function frameOf(
  path: string,
  { waveformType, rlFrameCfg_t: frame, rlAdvFrameCfg_t }: RfConfig,
): Pick<Setup, 'subframes' | 'frames'> {
  if (/advanced/i.test(waveformType) && rlAdvFrameCfg_t) {
    const { numOfSubFrames, numFrames, forceProfile, subFrameCfg } = rlAdvFrameCfg_t.frameSeq;
    const subframes = subFrameCfg.slice(0, numOfSubFrames).map(({ rlSubFrameCfg_t: own }) =>
      subframeOf(
        SUBFRAME_FIELDS.map((key) => own[key]),
        forceProfile === 1,
        1e-3,
      ),
    );
    return { subframes, frames: numFrames };
  }
  if (!frame || /advanced|continuous/i.test(waveformType))
    throw new FileError(path, `it has no whole "rlFrameCfg_t" or "rlAdvFrameCfg_t" in force. ${BY_RADAR_FILE}`);
  const { chirpStartIdx: first, chirpEndIdx: last, numLoops: loops, numFrames: frames } = frame;
  return { subframes: [{ first, last, loops, periodS: frame.framePeriodicity_msec / 1e3 }], frames };
}

/** The paths in it are those of the recording PC, so only their last parts are of use. */
const fileName = z.string().transform((path) => win32.basename(path));
const captured = z.object({ rawFileName: fileName.nullish(), processedFileName: fileName.nullish() });
const setupSchema = z.object({
  configUsed: fileName.nullish(),
  mmWaveDevice: z.string().optional(),
  capturedFiles: z.object({ files: z.array(captured).nullish() }).nullish(),
});

export function readStudioSetup(path: string): { configName: string; device?: string; captureNames: string[] } {
  const { configUsed, mmWaveDevice, capturedFiles } = readJson(path, setupSchema);
  const captureNames = (capturedFiles?.files ?? []).flatMap((file) =>
    Object.values(file).flatMap((name) => name ?? []),
  );
  return { configName: configUsed || 'a .mmwave.json file', device: mmWaveDevice, captureNames };
}
