import { shownUnit } from '@main/domain/units';
import { usePreferences } from '@renderer/stores/preferences';

const DECIMALS: Record<string, number> = { m: 2, 'm/s': 2, 'km/h': 1, mph: 1, kn: 1, '°': 1, dB: 1, bin: 0, '': 0 };

/** Never "-0.0". */
export function fixed(value: number, decimals: number): string {
  return Number(value.toFixed(decimals)).toFixed(decimals);
}

/** Four digits at most, and a Pfa as analysts write it. */
export function brief(value: number): string {
  if (Number.isInteger(value)) return String(value);
  const rounded = Number(value.toPrecision(4));
  return Math.abs(rounded) <= 1e-3 ? rounded.toExponential() : String(rounded);
}

/** A value in the user's unit, to a precision that suits radar measurements. */
export function measure(value: number, storedUnit: string): string {
  const { unit, scale } = shownUnit(storedUnit, value, usePreferences().units);
  const digits = fixed(value * scale, DECIMALS[unit] ?? 3);
  if (unit === 'bin') return `bin ${digits}`;
  return unit === '°' ? `${digits}°` : `${digits} ${unit}`;
}

/** As minutes and seconds: '4:05'. */
export function clock(seconds: number): string {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

export function fileName(path: string): string {
  return path.split(/[/\\]/).findLast(Boolean) ?? path;
}

/** Who and when, as far as they are known. */
export function signature(name?: string, time?: string): string {
  const when = time && new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return [name, when].filter(Boolean).join(', ');
}
