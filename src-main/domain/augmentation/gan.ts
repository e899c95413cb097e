export const PRESET_NAMES = ['recommended', 'gan', 'cgan', 'dcgan'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export interface GanSettings {
  preset: PresetName;
  /** Channels of the narrowest layer. The paper's networks have 64. */
  width: number;
  batchSize: number;
  learningRate: number;
  beta1: number;
  beta2: number;
  /** On the discriminator's input. */
  dropout: number;
  /** The share of real crops that the discriminator is told are generated. */
  flipFactor: number;
  seed: number;
}

const PAPER = { width: 16, batchSize: 128, learningRate: 2e-4, beta1: 0.5, beta2: 0.999, flipFactor: 0.3 };

export const PRESETS: Record<PresetName, Omit<GanSettings, 'preset' | 'seed'>> = {
  recommended: { width: 16, batchSize: 16, learningRate: 1.5e-3, beta1: 0.7, beta2: 0.99, dropout: 0, flipFactor: 0 },
  gan: { ...PAPER, dropout: 0.5 },
  cgan: { ...PAPER, dropout: 0.5 },
  dcgan: { ...PAPER, dropout: 0.5, batchSize: 64 },
};

/** The preset's settings, but for those that are given. */
export function settingsOf(given: Pick<GanSettings, 'preset' | 'seed'> & Partial<GanSettings>): GanSettings {
  const stated = Object.entries(given).filter(([, value]) => value !== undefined);
  return { ...PRESETS[given.preset], ...Object.fromEntries(stated) } as GanSettings;
}

/** Whether the generator can be asked for a class. */
export const isConditional = (preset: PresetName): boolean => preset === 'recommended' || preset === 'cgan';

export interface Scores {
  /** The discriminator's mean belief that generated crops are real. */
  generator: number;
  /** Its mean belief in the right answer, over real and generated crops. */
  discriminator: number;
}

/** De Andrade et al. (2023), equation 3. It says how even the contest is, not how good the crops are. */
export function combinedScore({ generator, discriminator }: Scores): number {
  return 1 - 2 * Math.max(Math.abs(discriminator - 0.5), Math.abs(generator - 0.5));
}

/** How like real crops some others are, in a classifier's features. */
export interface Likeness {
  /** Kernel distance: 0 for the same distribution. */
  kid: number;
  /** The share of real crops that have one of the others among their five nearest neighbours. */
  coverage: number;
}

export const DEFAULT_MINUTES = 5;

export type Budget = { minutes: number } | { steps: number };

export interface TrainingRecord {
  datasetId: number;
  settings: GanSettings;
  budget: Budget;
  /** It makes scatterers, which are rendered as its radar would see them. Otherwise it draws pictures. */
  makesObjects?: boolean;
  status: 'training' | 'paused' | 'finished' | 'failed';
  steps: number;
  seconds: number;
  /** Each is the mean since the one before. */
  history: (Scores & { step: number })[];
  checks: (Likeness & { step: number })[];
  /** The step whose generator is kept. */
  keptStep?: number;
  warnings: string[];
}

/** What a training job shows while it runs. */
export interface TrainingPreview {
  modelId: number;
  record: TrainingRecord;
  /** From fixed noise, class after class. */
  samples: Float32Array[];
  secondsLeft: number;
}

export const SAMPLES_PER_CLASS = 12;

/** Below this, a GAN can learn little more of a class than those very crops. */
const FEW_CROPS = 30;

export function fewCropsWarnings(trainingCounts: Record<string, number>): string[] {
  const few = Object.entries(trainingCounts).filter(([, count]) => count < FEW_CROPS);
  if (few.length === 0) return [];
  const list = few.map(([name, count]) => `${name} (${count})`).join(', ');
  return [`Too few labelled training crops for a GAN to generalise: ${list}. Label at least ${FEW_CROPS} of each.`];
}
