import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { whenChanged } from '../../scripts/setup/stamp.js';
import { scratchFolder } from '../support/files';

test('set-up is done once for a state, and again after other work was cut short', () => {
  const [stamp, work] = [join(scratchFolder(onTestFinished), 'stamp'), vi.fn()];
  whenChanged(stamp, 'old', work);
  whenChanged(stamp, 'old', work);
  expect(work).toHaveBeenCalledTimes(1);
  expect(() => whenChanged(stamp, 'new', () => expect.fail('cut short'))).toThrow('cut short');
  whenChanged(stamp, 'old', work);
  expect(work).toHaveBeenCalledTimes(2);
});
