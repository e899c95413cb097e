import type { FmcwFile, RadarFile } from '@main/domain/radar-file';
import type { Focus } from '@main/signal/focus';
import { challengersOf, focusesMore, leadOf } from '@main/signal/focus-contest';
import type { NdArray } from '../containers/nd-array';
import { settleBoard } from '../ti/boards';
import type { NamingRules } from './axes';
import { completed } from './completion';
import { ordersByCounts, strangeness } from './configured';
import { fittingLayout, Misfit, Tie } from './layout';
import { withPulsedOrder } from './pulsed-order';
import type { RadarDraft } from './radar-file';
import { arrayScorer, type FocusBy, isWorthTrying, refocusArray } from './refocus';

const MOST_ORDERS = 6;
const FEWEST_LOOPS = 8;
const CLEARLY_STRANGER = 2;

/** The radar file with what the echoes themselves decide. A change is added to `warnings`; a doubt is a `Misfit`. */
export function settled(
  file: RadarFile,
  array: NdArray,
  rules: NamingRules,
  draft: RadarDraft | undefined,
  warnings: string[],
  replica?: number[],
): RadarFile {
  if (file.kind === 'processed') return file;
  if (file.kind === 'pulsed')
    return withPulsedOrder(
      file,
      array,
      rules,
      { arePulsesStated: draft?.fields.pulses !== undefined, replica },
      warnings,
    );
  const focusBy = arrayScorer(array, rules);
  if (!draft?.configured) {
    const refocused = refocusArray(file, array, focusBy, warnings);
    requireNoHiddenTurns(refocused, fittingLayout(array, refocused, rules)?.lengths.loop ?? 0, focusBy);
    return refocused;
  }
  const [ordered, rival] = likeliestOrders(file, array, rules, draft, focusBy, warnings);
  const { boards } = draft.configured;
  const onBoard = boards ? settleBoard(ordered, boards, focusBy, warnings) : ordered;
  if (!rival) return onBoard;
  const [one, other] = [ordered, rival].map(({ axes }) => `(${axes.join(', ')})`);
  throw new Tie(
    `some axes are equally long, and its echoes fit the orders ${one} and ${other} alike. Say which it is with --parameters.`,
    onBoard,
  );
}

/** Of the orders that fit a configuration's counts, the likeliest that the echoes do not rule out, and any about as likely. */
function likeliestOrders(
  file: FmcwFile,
  array: NdArray,
  rules: NamingRules,
  draft: RadarDraft,
  focusBy: FocusBy,
  warnings: string[],
): [FmcwFile, FmcwFile?] {
  const orders = ordersByCounts(array, draft, rules.dropsTrailingAxes).slice(0, MOST_ORDERS);
  if (orders.length === 1) return [file];
  const readings = orders.map((axes, index) => {
    const read = index === 0 ? file : (completed({ ...file, axes } as FmcwFile, array, rules) as FmcwFile);
    const focus = index === 0 || isWorthTrying(read.axes, file.axes, array) ? focusBy(read) : undefined;
    return { file: read, focus, strangeness: strangeness(axes, rules.dropsTrailingAxes) };
  });
  const standing = readings.filter((own) => !readings.some((other) => outfocuses(other, own)));
  const [best, next] = standing.length > 0 ? standing : readings;
  if (next && best.strangeness > 0 && next.strangeness - best.strangeness < CLEARLY_STRANGER)
    return [best.file, next.file];
  warnings.push(`Some axes are equally long. They are read as ${best.file.axes.join(', ')}.`);
  return [best.file];
}

interface Scored {
  file: FmcwFile;
  focus?: Focus;
}

function outfocuses(one: Scored, other: Scored): boolean {
  if (!one.focus || !other.focus) return false;
  const sharesRanges = one.file.axes.indexOf('sample') === other.file.axes.indexOf('sample');
  return sharesRanges ? leadOf(one.focus, other.focus) === 'clear' : focusesMore(one.focus, other.focus);
}

/** Only the user knows whether the period that they gave is a chirp's or a whole loop's. */
function requireNoHiddenTurns(file: FmcwFile, chirps: number, focusBy: FocusBy): void {
  const { axes, txCount, loops, elementPositions, board } = file;
  if (txCount || loops || elementPositions || board || axes.includes('tx') || axes.includes('channel')) return;
  const counts = [2, 3].filter((count) => chirps % count === 0 && chirps / count >= FEWEST_LOOPS);
  if (counts.length === 0) return;
  const inTurns = axes.map((name) => (name === 'loop' ? 'chirp' : name));
  const challengers = challengersOf(focusBy(file), () =>
    counts.map((count) => ({ count, focus: focusBy({ ...file, axes: inTurns, txCount: count }) })),
  );
  if (challengers.length === 0) return;
  throw new Misfit(
    `its echoes focus with ${challengers.map(({ count }) => count).join(' or ')} transmitters that take turns along the loop axis. Give that as txCount, with loopPeriodS for one chirp of each, or give a txCount of 1.`,
  );
}
