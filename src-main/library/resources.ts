import { join } from 'node:path';

/** A file or folder that ships with the app. Source and bundles both lie two folders below the root. */
export function resourcePath(name: string): string {
  return join(import.meta.dirname, '..', '..', 'resources', name);
}
