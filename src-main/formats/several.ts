import { InputError } from '@main/domain/errors';
import type { Finding } from './format';

// After this many refusals and no finding, the rest are not tried.
const HOPELESS = 16;

/**
 * The findings of several places. One that cannot be read does not hold up the others: it becomes a warning on the
 * first finding. Where nothing can be read, the first refusal is thrown.
 */
export async function findEach<Place, Found extends Finding>(
  places: Place[],
  find: (place: Place) => Promise<Found[]>,
): Promise<Found[]> {
  const findings: Found[] = [];
  const refusals: InputError[] = [];
  for (const place of places) {
    try {
      findings.push(...(await find(place)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error);
      if (findings.length === 0 && refusals.length >= HOPELESS) break;
    }
  }
  if (findings.length === 0 && refusals.length > 0) throw refusals[0];
  findings[0]?.warnings.push(...refusals.map(({ message }) => `Left out: ${message}`));
  return findings;
}
