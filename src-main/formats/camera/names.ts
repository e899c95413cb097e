import { pairs, range } from 'd3-array';
import { stemOf } from '../listing';

const NUMBER = /\d+(\.\d+)?/g;
const CLOCK = /(?<!\d)(20\d\d)[-_.]?([01]\d)[-_.]?([0-3]\d)[-_T ]?([0-2]\d)[-_.:]?([0-5]\d)[-_.:]?([0-5]\d)(?!\d)/;

/**
 * What orders a series of files, given in numeric order: the last number that differs between their names, or the
 * Unix time of the date and time in them. NaN for a name that has none.
 */
export function numbersOfSeries(names: string[]): number[] {
  const stems = names.map(stemOf);
  const counts = lastVarying(stems.map((stem) => stem.replace(CLOCK, '')));
  const isCounter = pairs(counts).every(([earlier, later]) => earlier < later);
  const clocks = new Set(stems.map((stem) => CLOCK.exec(stem)?.[0]));
  return isCounter || clocks.size === 1 || clocks.has(undefined) ? counts : stems.map(clockTimeS);
}

function lastVarying(stems: string[]): number[] {
  const numbers = stems.map((stem) => (stem.match(NUMBER) ?? []).map(Number).reverse());
  const [first = [], ...others] = numbers.filter(({ length }) => length > 0);
  const fromEnd = range(first.length).find((place) => others.some((own) => own[place] !== first[place])) ?? 0;
  return numbers.map((own) => own[fromEnd] ?? NaN);
}

/** Digits after the seconds are their fraction. */
function clockTimeS(stem: string): number {
  const [clock = '', ...fields] = CLOCK.exec(stem) ?? [];
  const [year, month, ...rest] = fields.map(Number);
  const [, fraction = ''] = /^[-_.](\d+)/.exec(stem.slice(stem.indexOf(clock) + clock.length)) ?? [];
  return Date.UTC(year, month - 1, ...rest) / 1000 + Number(`0.${fraction}`);
}
