import { InputError } from '@main/domain/errors';
import { z } from 'zod';

/** The window says the same in its dialog, and then passes it. */
export const yes = z.boolean().default(false).meta({ title: 'Go ahead although other things depend on it' });

/** Says first what a removal does to other things. Each consequence is a sentence, or false where it does not arise. */
export function requireConsent(isGiven: boolean, ...consequences: (string | false)[]): void {
  const told = consequences.filter(Boolean);
  if (told.length > 0 && !isGiven) throw new InputError(`${told.join(' ')} Add --yes to go ahead.`);
}
