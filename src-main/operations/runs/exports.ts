import { InputError } from '@main/domain/errors';
import { extensionOf } from '@main/formats/listing';
import { writeWhole } from '@main/formats/writing/write-whole';
import { openRecording } from '@main/library/recordings/open';
import { findRun } from '@main/library/runs/runs';
import type { Exported, Table } from '@main/review/export/tables';
import { openRun } from '@main/review/catch-up';
import { viewedPfa } from '@main/review/queue';
import { z } from 'zod';
import { destination } from '../inputs';
import { defineOperation } from '../operation';
import { viewedRun } from './inputs';
import { openTrackedRun } from './tracks';

const FORMATS = ['csv', 'mat', 'json', 'sigmf', 'html'] as const;
type Format = (typeof FORMATS)[number];

const WRITERS: Record<Format, () => Promise<(exported: Exported, path: string, table?: Table) => Promise<void>>> = {
  csv: async () => (await import('@main/review/export/tables')).writeCsv,
  mat: async () => (await import('@main/review/export/tables')).writeMatTable,
  json: async () => (await import('@main/review/export/tables')).writeJson,
  sigmf: async () => (await import('@main/review/export/sigmf')).writeSigmf,
  html: async () => (await import('@main/review/export/report')).writeReport,
};

function formatOf(path: string): Format {
  const format = FORMATS.find((name) => extensionOf(path).startsWith(`.${name}`));
  if (format) return format;
  throw new InputError(`${path}: its name does not tell the format. Give --format, one of ${FORMATS.join(', ')}.`);
}

export const runExportOperations = {
  'run export': defineOperation({
    summary: "Export a run's detections and verdicts, its tracks, or its report",
    kind: 'job',
    input: z.object({
      ...viewedRun,
      format: z.enum(FORMATS).optional().meta({ title: 'Format', description: "By default, as the file's name ends" }),
      tracks: z.boolean().default(false).meta({ title: 'The points of its tracks instead, as CSV or MAT' }),
      ...destination,
    }),
    async onlyAdds({ out, format = formatOf(out), run }, { library }) {
      if (format !== 'sigmf') return false;
      const { isOwnMeta } = await import('@main/review/export/sigmf');
      return isOwnMeta(openRecording(library, findRun(library, run).recordingId), out);
    },
    async run({ out: path, overwrite, format = formatOf(path), tracks, ...input }, context) {
      const { library, report } = context;
      if (tracks && format !== 'csv' && format !== 'mat')
        throw new InputError('Tracks export as CSV or MAT. "run tracks --json" prints them as JSON.');
      const run = await (tracks ? openTrackedRun(context, input.run) : openRun(library, input.run));
      const exported = { library, run, pfa: viewedPfa(run, input.pfa), report };
      const write = await WRITERS[format]();
      const table = tracks ? (await import('@main/review/export/tables')).trackTable(exported) : undefined;
      await writeWhole({ path, overwrite }, (staged) => write(exported, staged, table));
      return { path, format };
    },
  }),
};
