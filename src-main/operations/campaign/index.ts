import { catalogueOperations } from './catalogue';
import { mergeOperations } from './merging';
import { noteOperations } from './notes';

export const campaignOperations = { ...catalogueOperations, ...noteOperations, ...mergeOperations };
