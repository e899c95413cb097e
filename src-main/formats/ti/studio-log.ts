import { advancedFrameOf, chirpRunOf, commandsOf } from './commands';
import { layoutByInterleaving, phasesIn, type Profile, type Setup } from './setup';

const TIME_UNIT_S = 10e-9;
const PERIOD_UNIT_S = 5e-9;
const [UNIT_AT_60_HZ, UNIT_AT_77_HZ] = [2.7e9 / 2 ** 26, 3.6e9 / 2 ** 26];
const HIGHEST_HZ = 81.2e9;

/** mmWave Studio's _LogFile.txt: every call to the chip in its own units, each followed by a status that is 0 if accepted. */
export function readStudioLog(path: string, text: string): Setup {
  const accepted = text.split('\n').flatMap((content, index) => {
    const [name, ...words] = /API:(.*)/.exec(content)?.[1].match(/[^,\s]+/g) ?? [];
    return name && words.pop() === '0' ? [{ name, words, line: index + 1 }] : [];
  });
  const commands = commandsOf(path, accepted);
  const device = accepted.findLast(({ name }) => name === 'select_chip_version')?.words[0];
  const profilesIn = (unitHz: number): Profile[] =>
    commands.all('ProfileConfig', 11).map((own) => profileOf(own, unitHz));
  // Studio logs an xWR6843 as an AR1642 until its variant is chosen. Its sweep would then leave the 77 GHz band.
  const latest = profilesIn(UNIT_AT_77_HZ).at(-1);
  const leavesBand = latest !== undefined && latest.startHz + latest.slopeHzPerS * latest.rampS > HIGHEST_HZ;
  const isAt60Ghz = /6[48]\d\d/.test(device ?? '') || leavesBand;
  // Studio logs an ordinary frame twice, the second time as an advanced one.
  const lastOf = (wanted: string): number => accepted.findLastIndex(({ name }) => name === wanted);
  const isAdvanced = lastOf('AdvancedFrameConfig') > lastOf('FrameConfig') + 1;
  // Both orders are the reverse of those in a .cfg file.
  const [first, last, frames, loops, period] = isAdvanced ? [] : commands.last('FrameConfig', 5);
  const [, rxMask] = commands.last('ChannelConfig', 2);
  const [bitsCode, formatCode] = commands.last('AdcOutConfig', 2);
  const [, , , iqSwap, isPlanar] = commands.all('DataFmtConfig', 5).at(-1) ?? [];
  return {
    device,
    rxMask,
    bitsCode,
    formatCode,
    isQFirst: iqSwap === 1,
    layout: layoutByInterleaving(isPlanar),
    profiles: profilesIn(isAt60Ghz ? UNIT_AT_60_HZ : UNIT_AT_77_HZ),
    chirps: commands.all('ChirpConfig', 8).map(chirpRunOf),
    ...(isAdvanced
      ? advancedFrameOf(commands, 'AdvancedFrameConfig')
      : { subframes: [{ first, last, loops, periodS: period * PERIOD_UNIT_S }], frames }),
  };
}

function profileOf(
  [id, start, idle, adcStart, ramp, , phases, slope, , samples, rateKsps]: number[],
  unitHz: number,
): Profile {
  return {
    id,
    startHz: start * unitHz,
    slopeHzPerS: slope * unitHz * 900e6,
    idleS: idle * TIME_UNIT_S,
    adcStartS: adcStart * TIME_UNIT_S,
    rampS: ramp * TIME_UNIT_S,
    samples,
    sampleRateHz: rateKsps * 1e3,
    phases: phasesIn(phases),
  };
}
