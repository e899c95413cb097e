import { bisect, median, pairs, sort } from 'd3-array';
import { unixTimeS } from '../camera/pairing';

const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)[T ]+(.+)$/i;
const DOTTED = /^(\d\d?)\.(\d\d?)\.(\d{4})[T ]+(.+)$/i;
const CLOCK = /^(\d\d?):([0-5]\d)(?::([0-6]\d(?:[.,]\d+)?))? ?(?:([AP])M ?)?(?:Z|UTC|GMT|([-+])(\d\d):?(\d\d)?)?$/i;

export const DAY_S = 86_400;
export const DATE_EXAMPLE = '2024-05-17 09:30:00';

/** Seconds from midnight, in UTC unless a zone is named. */
export function clockTimeS(text: string): number | undefined {
  const [, hours, minutes, seconds = '0', half, sign, zoneHours = 0, zoneMinutes = 0] = CLOCK.exec(text) ?? [];
  if (hours === undefined || Number(hours) > 23) return undefined;
  const zoneS = (sign === '-' ? -60 : 60) * (60 * Number(zoneHours) + Number(zoneMinutes));
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return 3600 * hour + 60 * Number(minutes) + Number(seconds.replace(',', '.')) - zoneS;
}

/** Unix time of a date. 5/6/2024 is not read, since it is May in one country and June in the next. */
export function dateTimeS(text: string): number | undefined {
  const dotted = DOTTED.exec(text);
  const [, year, month, day, clock = ''] = dotted
    ? ['', dotted[3], dotted[2], dotted[1], dotted[4]]
    : (YEAR_FIRST.exec(text) ?? []);
  const sinceMidnightS = clockTimeS(clock);
  const midnight = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  const isRealDay = midnight.getUTCMonth() === Number(month) - 1 && midnight.getUTCDate() === Number(day);
  return sinceMidnightS !== undefined && isRealDay ? midnight.getTime() / 1000 + sinceMidnightS : undefined;
}

/** 5/6/2024 and the time after it. */
export function splitSlashed(text: string): { day: string; clock: string } | undefined {
  const [, day, clock] = /^(\d\d?\/\d\d?\/\d{2,4}),? +(.+)$/.exec(text) ?? [];
  return day ? { day, clock } : undefined;
}

/** A date, or Unix time in seconds or their thousandths, millionths or billionths. */
export function momentS(text: string): number | undefined {
  return dateTimeS(text.trim()) ?? unixTimeS(Number(text));
}

/** The day numbers that 1 January 1970 has in Excel and in MATLAB's datenum. */
const UNIX_EPOCH_DAYS = [25_569, 719_529];
const PLAUSIBLE_S = [Date.UTC(1990, 0) / 1000, Date.UTC(2100, 0) / 1000];
/** No target's place is logged this often. As days, it is a minute and a half. */
const SHORTEST_STEP_S = 1e-3;

/** Where a log's bare times count days and not seconds: the day that Unix time starts on. */
export function epochDayOf(times: number[]): number | undefined {
  const distinct = sort(new Set(times));
  if ((median(pairs(distinct, (one, next) => next - one)) ?? Infinity) >= SHORTEST_STEP_S) return undefined;
  return UNIX_EPOCH_DAYS.find((day) => bisect(PLAUSIBLE_S, (distinct[0] - day) * DAY_S) === 1);
}

export function dateText(unixS: number): string {
  return new Date(unixS * 1000).toISOString().replace('T', ' ').replace('.000', '').replace('Z', ' UTC');
}
