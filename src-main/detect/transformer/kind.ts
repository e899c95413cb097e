import type { DetectorKind } from '../detector';
import { suitsTransformer } from './radar-match';

export const RD_TRANSFORMER: DetectorKind = {
  name: 'rd-transformer',
  title: 'RD-Transformer',
  summary: 'A learned detector: a matched filter in noise, and more sensitive than the others in clutter.',
  suits: suitsTransformer,
  async create(radar, context) {
    if (!suitsTransformer(radar)) throw new TypeError('The RD-Transformer does not suit this radar.');
    const [{ transformerFor }, { transformerDetector }] = await Promise.all([import('./model-for'), import('./model')]);
    return transformerDetector(radar, context.model ?? (await transformerFor(radar, context)));
  },
};
