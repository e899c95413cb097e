import { contentsOf } from '@main/datasets/export/contents';
import { findDataset } from '@main/library/datasets';
import { z } from 'zod';
import { filePath, subject } from './inputs';
import { defineOperation } from './operation';

export const exportOperations = {
  export: defineOperation({
    summary: 'Export a dataset',
    kind: 'job',
    input: z.object({
      dataset: subject('Dataset'),
      format: z.enum(['npz']).default('npz').meta({ title: 'Format' }),
      out: filePath.meta({ title: 'Where to write it' }),
      synthetic: z.boolean().default(true).meta({ title: 'Include synthetic crops' }),
      unlabelled: z.boolean().default(false).meta({ title: 'Include unlabelled crops', description: 'As class -1' }),
      overwrite: z.boolean().default(false).meta({ title: 'Replace what is at that path' }),
    }),
    async run({ dataset, format, out: path, overwrite, ...selection }, { library, report }) {
      const { exportDataset } = await import('@main/datasets/export/export-dataset');
      const contents = contentsOf(library, findDataset(library, dataset), selection, report);
      await exportDataset(contents, { format, path, overwrite });
      const synthetic = contents.crops.filter(({ set }) => set).length;
      return { path, real: contents.crops.length - synthetic, synthetic };
    },
  }),
};
