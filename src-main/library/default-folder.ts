import envPaths from 'env-paths';
import { join } from 'node:path';

export function defaultLibraryFolder(): string {
  return join(envPaths('RadarDesk', { suffix: '' }).data, 'library');
}
