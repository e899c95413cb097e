const LABELLED_SETS = ['raddet', 'raddet-adc', 'cruw', 'carrada', 'uw', 'radiate'] as const;

/** The id of a public set's format whose labels RadarDesk can also write. */
export type LabelledSet = (typeof LABELLED_SETS)[number];

export function isLabelledSet(format: string): format is LabelledSet {
  return LABELLED_SETS.some((id) => id === format);
}
