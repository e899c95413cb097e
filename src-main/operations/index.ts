import type { z } from 'zod';
import { cameraOperations } from './camera';
import { campaignOperations } from './campaign';
import { batchOperation } from './campaign/batch';
import { datasetOperations } from './datasets';
import { demoOperation } from './demo';
import { engineOperations } from './engines';
import { evaluationOperations } from './evaluation';
import { exportOperations } from './export';
import { ganOperations } from './gan';
import { sweepOperations } from './gan-sweep';
import { historyOperations } from './history';
import { importOperations } from './import';
import { labellingOperations } from './labelling';
import { libraryOperations } from './library';
import type { Operation } from './operation';
import { radarOperations } from './radars';
import { recordingOperations } from './recordings';
import { runOperations } from './runs';
import { sampleOperation } from './sample';
import { shardOperations } from './shards';
import { simulateOperations } from './simulate';
import { transformerOperations } from './transformer';

const singleOperations = {
  ...importOperations,
  sample: sampleOperation,
  demo: demoOperation,
  ...simulateOperations,
  ...recordingOperations,
  ...cameraOperations,
  ...radarOperations,
  ...datasetOperations,
  ...ganOperations,
  ...transformerOperations,
  ...sweepOperations,
  ...evaluationOperations,
  ...exportOperations,
  ...labellingOperations,
  ...runOperations,
  ...shardOperations,
  ...engineOperations,
  ...historyOperations,
  ...libraryOperations,
  ...campaignOperations,
};

/** Everything a user can do. An operation's name is also its CLI command. */
export const operations = { ...singleOperations, batch: batchOperation(singleOperations) };

type Operations = typeof operations;
export type OperationName = keyof Operations;
export type InputOf<Name extends OperationName> = z.input<Operations[Name]['input']>;
export type ResultOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]['run']>>;

export function operationNamed(name: string): Operation {
  if (!Object.hasOwn(operations, name)) throw new Error(`There is no operation "${name}".`);
  return operations[name as OperationName];
}
