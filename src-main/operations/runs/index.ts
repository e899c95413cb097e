import { detectOperations } from './detect';
import { runOperations } from './runs';
import { verdictOperations } from './verdicts';
import { runViewOperations } from './views';

export const reviewOperations = { ...detectOperations, ...runOperations, ...verdictOperations, ...runViewOperations };
