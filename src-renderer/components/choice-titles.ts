import { DATA_TYPE_PATTERN } from '@main/domain/radar-file';

/** The command line's words for choices, where a capital does not make them readable. */
const TITLES: Partial<Record<string, string>> = {
  gan: 'GAN',
  cgan: 'CGAN',
  dcgan: 'DCGAN',
  val: 'Validation',
  'table-2': 'Networks and label flips',
  'table-3': 'Dropouts too',
  'at-rest': 'At rest',
  'blackman-harris': 'Blackman-Harris',
  'range-doppler': 'Range-Doppler',
  'paper-small': 'As published, small',
  'paper-large': 'As published, large',
};

const NUMBER_KINDS: Record<string, string> = { f: 'float', i: 'integer', u: 'unsigned' };

/** For a SigMF sample type, such as ci16_le. */
function sampleTypeTitle(text: string): string | undefined {
  const match = DATA_TYPE_PATTERN.exec(text);
  if (!match) return undefined;
  const [, parts, byte, word, order] = match;
  const number = byte ?? word;
  const title = `${parts === 'c' ? 'I/Q' : 'Real'}, ${number.slice(1)}-bit ${NUMBER_KINDS[number[0]]}`;
  return order === 'b' ? `${title}, big-endian` : title;
}

export function choiceTitle(choice: string | number): string {
  const text = String(choice);
  return TITLES[text] ?? sampleTypeTitle(text) ?? text.replace(/^[a-z](?=[a-z-]*$)/, (letter) => letter.toUpperCase());
}
