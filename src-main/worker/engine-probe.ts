// Entry of the process that tests one engine.
import type { EngineName, Finding } from '@main/domain/engines';
import { causeOf } from '@main/learning/engines/cause';
import { runTrials } from '@main/learning/engines/trials';

const [engine, timed] = process.argv.slice(2);
process.on('disconnect', () => process.exit(1));

const finding = await runTrials(engine as EngineName, Boolean(timed)).catch((error): Finding => ({
  state: 'failed',
  detail: causeOf(error),
}));
process.send?.(finding, () => process.exit());
