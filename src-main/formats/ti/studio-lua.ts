import { group } from 'd3-array';
import { FileError } from '@main/domain/errors';
import { advancedFrameOf, commandsOf } from './commands';
import { type ChipCall, chipCallsOf } from './lua';
import { maskOf, type Setup } from './setup';

const READ_CALLS = ['ChanNAdcConfig', 'ProfileConfig', 'ChirpConfig', 'FrameConfig', 'AdvanceFrameConfig'];
const INSTEAD = 'Give the _LogFile.txt or .mmwave.json of the capture.';
/** After a flag for each transmitter: one for each of four receivers, and the bits, format and order of the samples. */
const OTHER_CHANNEL_ARGUMENTS = 7;
const FRAME_COUNT_ARGUMENT = 2;

/** A script of mmWave Studio. Its calls take the units of Studio's window, and a flag for each antenna. */
export function readStudioLua(path: string, text: string): Setup {
  const calls = callsInForce(path, chipCallsOf(path, text));
  const commands = commandsOf(
    path,
    calls.map(({ name, line, values }) => ({ name, line, words: values.map(String) })),
  );
  const lastCall = (...names: string[]): ChipCall | undefined => calls.findLast(({ name }) => names.includes(name));
  const chip = lastCall('SelectChipVersion', 'deviceVariantSelection');
  const lanes = lastCall('LVDSLaneConfig');
  const channels = commands.last('ChanNAdcConfig', 3 + OTHER_CHANNEL_ARGUMENTS);
  // For the AWR294x, every call has room for a fourth transmitter.
  const txCount = channels.length > 3 + OTHER_CHANNEL_ARGUMENTS ? 4 : 3;
  const [bitsCode, formatCode, iqSwap] = channels.slice(txCount + 4);
  const isAdvanced = lastCall('FrameConfig', 'AdvanceFrameConfig')?.name === 'AdvanceFrameConfig';
  const [first, last, frames, loops, periodMs] = isAdvanced ? [] : commands.last('FrameConfig', 5);
  return {
    device: txCount > 3 ? 'AWR294x' : chip && !chip.isUnsure ? String(chip.values[0]) : undefined,
    rxMask: maskOf(channels.slice(txCount, txCount + 4)),
    bitsCode,
    formatCode,
    isQFirst: iqSwap === 1,
    layout: lanes && !lanes.isUnsure ? (lanes.values[3] === 1 ? 'four-lane' : 'two-lane') : undefined,
    profiles: commands
      .all('ProfileConfig', 12 + 2 * txCount)
      .map(([id, startGhz, idleUs, adcStartUs, rampUs, ...rest]) => {
        // After each transmitter's back-off and phase.
        const [slope, , samples, rateKsps] = rest.slice(2 * txCount);
        const times = { idleS: idleUs / 1e6, adcStartS: adcStartUs / 1e6, rampS: rampUs / 1e6 };
        const sweep = { startHz: startGhz * 1e9, slopeHzPerS: slope * 1e12, samples, sampleRateHz: rateKsps * 1e3 };
        return { id, ...sweep, ...times, phases: rest.slice(txCount, 2 * txCount) };
      }),
    chirps: commands.all('ChirpConfig', 10).map(([from, to, profile, ...rest]) => ({
      first: from,
      last: to,
      profile,
      isVaried: rest.slice(0, 4).some(Boolean),
      txMask: maskOf(rest.slice(4)),
    })),
    shifts: commands
      .all('SetPerChirpPhaseShifterConfig', 5)
      .map(([from, to, ...phases]) => ({ first: from, last: to, phases })),
    ...(isAdvanced
      ? advancedFrameOf(commands, 'AdvanceFrameConfig')
      : { subframes: [{ first, last, loops, periodS: periodMs / 1e3 }], frames }),
  };
}

/** The calls up to the last capture. A script may make several, but nothing tells which of them a file is. */
function callsInForce(path: string, all: ChipCall[]): ChipCall[] {
  const lastStart = all.findLastIndex(({ name }) => name === 'StartFrame');
  const calls = lastStart < 0 ? all : all.slice(0, lastStart + 1);
  requireSure(path, calls);
  const sent = new Map<string, string>();
  let captured: string | undefined;
  for (const call of calls) {
    const { name, values, line } = call;
    const shape = name === 'FrameConfig' ? values.toSpliced(FRAME_COUNT_ARGUMENT, 1) : values;
    if (READ_CALLS.includes(name)) sent.set(keyOf(call), shape.join());
    if (name !== 'StartFrame') continue;
    const now = [...sent].join();
    if (now !== (captured ??= now))
      throw new FileError(path, `line ${line}: the script makes several captures with different chirps. ${INSTEAD}`);
  }
  return calls;
}

/** Equal for calls of which the later replaces the earlier. */
function keyOf({ name, values }: ChipCall): string {
  return /Profile|Chirp/.test(name) ? `${name} ${values[0]}` : name;
}

/** TI's own example has a profile for each chip, and asks the chip which it is. */
function requireSure(path: string, all: ChipCall[]): void {
  const calls = all.filter(({ name }) => READ_CALLS.includes(name));
  if (!calls.some(({ name }) => name === 'ProfileConfig'))
    throw new FileError(path, `the script makes no call to ar1.ProfileConfig. ${INSTEAD}`);
  const unknown = calls.find(({ values }) => values.includes(undefined));
  if (unknown)
    throw new FileError(
      path,
      `line ${unknown.line}: ${unknown.name} takes a value that the script does not hold. ${INSTEAD}`,
    );
  for (const alike of group(calls, keyOf).values()) {
    const lastSure = alike.findLastIndex(({ isUnsure }) => !isUnsure);
    const inForce = alike.slice(Math.max(0, lastSure));
    if (new Set(inForce.map(({ values }) => values.join())).size > 1)
      throw new FileError(
        path,
        `lines ${inForce.map(({ line }) => line).join(', ')}: which ${alike[0].name} was sent depends on the chip. Keep only your chip's. ${INSTEAD}`,
      );
  }
}
