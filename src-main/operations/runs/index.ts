import { detectOperations } from './detect';
import { runExportOperations } from './exports';
import { improveOperations } from './improve';
import { objectOperations } from './objects';
import { runOperations } from './runs';
import { verdictOperations } from './verdicts';
import { runViewOperations } from './views';

export const reviewOperations = {
  ...detectOperations,
  ...runOperations,
  ...runExportOperations,
  ...verdictOperations,
  ...objectOperations,
  ...improveOperations,
  ...runViewOperations,
};
