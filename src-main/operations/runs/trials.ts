import { counted } from '@main/domain/wording';
import { writeWhole } from '@main/formats/writing/write-whole';
import { removeRun } from '@main/library/runs/runs';
import { listTrials, runsOfTrial, runTrial } from '@main/runs/trials/trials';
import { writeFile } from 'node:fs/promises';
import { z } from 'zod';
import { requireConsent, yes } from '../consent';
import { destination, displayName, reference } from '../inputs';
import { defineOperation } from '../operation';
import { pfaValue } from './inputs';

const trial = displayName.meta({ title: 'Trial', description: 'Its name', isPositional: true });
const viewedTrial = z.object({
  trial,
  pfa: pfaValue
    .optional()
    .meta({ title: 'Pfa', description: "Instead of the trial's own, down to what its runs kept" }),
});

export const trialInputs = z.object({
  recordings: z
    .array(reference)
    .default([])
    .meta({ title: 'Recordings', description: 'Besides the tagged', isPositional: true }),
  tags: z
    .array(z.string().trim().min(1))
    .default([])
    .meta({ title: 'Tags', description: 'Takes the recordings that have them all', flag: 'tag' }),
  detector: z.string().optional().meta({ title: 'Detector', description: 'Or several, with commas' }),
  recipes: z
    .array(reference)
    .default([])
    .meta({ title: 'Recipes', description: '"automatic" leaves all to the data', flag: 'recipe' }),
  pfa: pfaValue.default(1e-4).meta({ title: 'Pfa', description: 'False alarms per tested cell' }),
  name: displayName
    .optional()
    .meta({ title: 'Name', description: 'By default its tags. A trial of that name is carried on' }),
});

const pool = (): Promise<typeof import('@main/runs/trials/pool')> => import('@main/runs/trials/pool');

export const trialOperations = {
  'trial run': defineOperation({
    summary: 'Run detectors and recipes over many recordings, and pool their Pd and Pfa',
    kind: 'job',
    input: trialInputs,
    async run(request, { library, report }) {
      const { name, warnings } = await runTrial(library, request, report);
      return { ...(await (await pool()).trialTable(library, name, undefined, report)), warnings };
    },
  }),

  'trial show': defineOperation({
    summary: "Give a trial's table, as its truth and verdicts now stand",
    kind: 'query',
    isSlow: true,
    input: viewedTrial,
    run: async (input, { library, report }) => (await pool()).trialTable(library, input.trial, input.pfa, report),
  }),

  'trial export': defineOperation({
    summary: "Save a trial's table as CSV",
    kind: 'job',
    input: viewedTrial.extend(destination),
    async run({ out: path, overwrite, ...input }, { library, report }) {
      const { stringify } = await import('csv-stringify/sync');
      const { rows, pooled, pfa } = await (await pool()).trialTable(library, input.trial, input.pfa, report);
      const columns = [
        'recording',
        'column',
        'pfa',
        'frames',
        'knownTargets',
        'pd',
        'falseAlarms',
        'undecided',
        'measuredPfa',
        'pfaLow',
        'pfaHigh',
        'run',
        'state',
      ];
      const all = [...rows, ...pooled.map((row) => ({ ...row, recording: 'Pooled' }))].map((row) => ({ ...row, pfa }));
      await writeWhole({ path, overwrite }, (staged) =>
        writeFile(staged, stringify(all, { header: true, columns, escape_formulas: true })),
      );
      return { path };
    },
  }),

  'trial list': defineOperation({
    summary: 'List the trials',
    kind: 'query',
    input: z.object({}),
    run: (_, { library }) => ({ trials: listTrials(library) }),
  }),

  'trial remove': defineOperation({
    summary: 'Remove a trial and its runs. Verdicts stay',
    kind: 'job',
    input: z.object({ trial, yes }),
    async run(input, { library }) {
      const runs = runsOfTrial(library, input.trial);
      requireConsent(input.yes, `This removes ${counted(runs.length, 'run')}.`);
      for (const { id } of runs) await removeRun(library, id);
      return { removed: runs.map(({ id }) => id) };
    },
  }),
};
