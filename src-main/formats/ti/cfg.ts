import { range } from 'd3-array';
import { FileError } from '@main/domain/errors';
import { statedAntennas } from './cfg-antennas';
import { lowPowerSetup } from './cfg-low-power';
import { chirpRunOf, type Commands, commandsOf } from './commands';
import { bitsOf, BY_RADAR_FILE, type ChirpRun, layoutByInterleaving, phasesIn, type Setup, subframeOf } from './setup';

const ADVANCED_MODE = 3;

/** The commands that TI's demo firmware takes, one a line. Its prompt, and commands that do not bear on the samples, are passed over. */
export function readCfg(path: string, text: string): Setup {
  const lines = text.split('\n').map((content, index) => {
    const [name = '', ...words] = content.replace(/^\w+:\/>|(%|#|\/\/).*/g, '').match(/\S+/g) ?? [];
    return { name, words, line: index + 1 };
  });
  const commands = commandsOf(path, lines);
  if (commands.all('chirpComnCfg', 0).length > 0) return lowPowerSetup(path, commands);
  if (commands.all('ddmPhaseShiftAntOrder', 0).length > 0)
    throw new FileError(path, 'its transmitters share the Doppler axis (DDM), which is not read. Record with TDM.');
  const [, , dataFormat = 1] = commands.all('lvdsStreamCfg', 4).at(-1) ?? [];
  const { isNewer, ...frame } = frameOf(path, commands);
  const [bitsCode, formatCode] = commands.last('adcCfg', 2);
  // Older firmware has no subframe number in front.
  const [, sampleSwap, isPlanar] = commands.all('adcbufCfg', 4).at(-1)?.slice(-4) ?? [];
  const chirps = commands.all('chirpCfg', 8).map(chirpRunOf);
  return {
    device: /^[^\w\n]*Platform *: *(\S+)/im.exec(text)?.[1] ?? (isNewer ? 'AWR294x' : undefined),
    rxMask: commands.last('channelCfg', 2)[0],
    bitsCode,
    formatCode,
    isQFirst: sampleSwap === 1,
    layout: layoutByInterleaving(isPlanar),
    profiles: commands
      .all('profileCfg', 11)
      .map(([id, startGhz, idleUs, adcStartUs, rampUs, , phases, slope, , samples, rateKsps]) => ({
        id,
        startHz: startGhz * 1e9,
        slopeHzPerS: slope * 1e12,
        idleS: idleUs / 1e6,
        adcStartS: adcStartUs / 1e6,
        rampS: rampUs / 1e6,
        samples,
        sampleRateHz: rateKsps * 1e3,
        phases: phasesIn(phases),
      })),
    chirps,
    flips: flipsOf(commands, chirps),
    ...frame,
    antennas: statedAntennas(path, commands, false),
    ...(dataFormat > 1 && {
      streamFault: 'its lvdsStreamCfg mixes other data with the samples. Record with data format 1.',
    }),
  };
}

function frameOf(path: string, commands: Commands): Pick<Setup, 'subframes' | 'frames'> & { isNewer: boolean } {
  const [mode = 1] = commands.all('dfeDataOutputMode', 1).at(-1) ?? [];
  if (mode === 1) {
    const numbers = commands.last('frameCfg', 5);
    // The AWR294x's SDK has the count of samples before the period.
    const isNewer = numbers.length > 7;
    const [first, last, loops, frames, periodMs] = isNewer ? numbers.toSpliced(4, 1) : numbers;
    return { subframes: [{ first, last, loops, periodS: periodMs / 1e3 }], frames, isNewer };
  }
  if (mode !== ADVANCED_MODE) throw new FileError(path, `continuous mode has no chirps. ${BY_RADAR_FILE}`);
  const [count, forcesProfile, frames] = commands.last('advFrameCfg', 3);
  const lines = commands.all('subFrameCfg', 10);
  const subframes = range(Math.min(count, lines.length + 1)).map((index) => {
    const line = lines.findLast(([number]) => number === index);
    if (!line) throw new FileError(path, `its frame has ${count} subframes, but no subFrameCfg ${index}.`);
    return subframeOf(line.slice(1), forcesProfile === 1, 1e-3);
  });
  return { subframes, frames, isNewer: false };
}

/** The demo sends both transmitters alike in one chirp, and the later of them flipped in the other. */
function flipsOf(commands: Commands, chirps: ChirpRun[]): Setup['flips'] {
  const lines = commands.all('bpmCfg', 4);
  const inForce = lines.filter(([own], index) => !lines.slice(index + 1).some(([later]) => later === own || later < 0));
  return inForce.flatMap(([, isEnabled, , flipped]) => {
    const senders = bitsOf(chirps.findLast(({ first, last }) => first <= flipped && flipped <= last)?.txMask ?? 0);
    return isEnabled && senders.length > 1
      ? [{ first: flipped, last: flipped, txMask: 1 << Math.max(...senders) }]
      : [];
  });
}
