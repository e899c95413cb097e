import { SPLITS, type Dataset, type Split } from '@main/domain/augmentation/dataset';
import { rollups } from 'd3-array';

/** A crop, or a box in a frame. */
interface Counted {
  classId: number | null;
  split: Split;
  origin: string;
}

export interface CardFacts {
  dataset: Dataset;
  classNames: string[];
  items: Counted[];
  /** How the export is laid out and loaded, in Markdown. */
  usage: string;
  warnings: string[];
  /** How it was split, where that is not as the dataset was. */
  splitNote?: string;
}

/** Lines that load an export, to follow a card's words on it. */
export function python(lines: string): string {
  return `\n\nIn PyTorch, from the export's folder:\n\n\`\`\`python\n${lines}\n\`\`\``;
}

/** Users' names stay text. */
function escaped(text: string): string {
  return text.replace(/[\\`*_[\]<>|#&]/g, '\\$&').replace(/\s+/g, ' ');
}

function countTable({ classNames, items }: CardFacts): string[] {
  const rows = rollups(
    items,
    (alike) => SPLITS.map((split) => alike.filter((item) => item.split === split).length),
    ({ classId }) => classId ?? -1,
    ({ origin }) => origin,
  )
    .sort(([first], [second]) => first - second)
    .flatMap(([id, origins]) =>
      origins.map(([origin, counts]) => [id, escaped(classNames[id] ?? 'unlabelled'), origin, ...counts]),
    );
  const head = ['Id', 'Class', 'Origin', ...SPLITS];
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
}

function splitNoteOf({ splitBy, seed }: Dataset): string {
  const held = Object.entries(splitBy).map(([split, unit]) => `${split} is held out by ${unit}`);
  return `${held.join(' and ') || 'Nothing is held out'} (seed ${seed}). Crops of origin gan or classical are synthetic, and only in train.`;
}

/** A short page that travels with an export. */
export function dataCard(facts: CardFacts): Buffer {
  const { dataset, usage, splitNote = splitNoteOf(dataset) } = facts;
  const sources = dataset.sources.map(
    ({ name, isSimulated }) => `- ${escaped(name)}${isSimulated ? ' (simulated)' : ''}`,
  );
  const lines = [
    [`# ${escaped(dataset.name)}`],
    [
      `Radar data exported by RadarDesk from a dataset made on ${dataset.createdAt.slice(0, 10)}. The terms of its sources apply to it.`,
    ],
    ['## Sources', '', ...sources],
    [
      '## Contents',
      '',
      ...countTable(facts),
      '',
      `Splits: ${splitNote}`,
      ...facts.warnings.map((warning) => `\n${escaped(warning)}`),
    ],
    ['## Use', '', usage],
  ];
  return Buffer.from(`${lines.map((block) => block.join('\n')).join('\n\n')}\n`);
}
