const TELLING_BYTES = [0, 1, 0x7f, 0x80, 0xff, ...Buffer.from('9-.,;"\n e([{<')];
const TELLING_WORDS = [0, 1, 0xff, 0xffff, 0x10000, 0x00ffffff, 0x10000000, 0x7fffffff, 0x80000000, 0xffffffff];
const TELLING_VALUES = [
  '0',
  '-1',
  '1',
  '0.5',
  '65536',
  '2000000000',
  '1e15',
  '1e308',
  '1e999',
  '1e-300',
  'NaN',
  'null',
  '""',
  '[]',
  '{}',
];
/** Long enough that work which grows with the square of the length passes the time cap. */
const STRETCH_BYTES = 2 ** 17;

const pick = (choices, random) => choices[random.integer(choices.length)];
const spliced = (bytes, from, to, middle = Buffer.alloc(0)) =>
  Buffer.concat([bytes.subarray(0, from), middle, bytes.subarray(to)]);

const CHANGES = [
  (bytes, at) => bytes.subarray(0, at),
  (bytes, at, random) => spliced(bytes, at, random.integer(bytes.length)),
  (bytes, at, random) => spliced(bytes, at, at + 1 + random.integer(8)),
  (bytes, at, random) => bytes.fill(pick(TELLING_BYTES, random), at, at + 1),
  (bytes, at, random) => bytes.fill(pick(TELLING_BYTES, random), at, at + 1),
  (bytes, at, random) => bytes.fill(random.integer(256), at, at + 1),
  (bytes, at, random) => bytes.fill(bytes[at] ^ (1 << random.integer(8)), at, at + 1),
  changeLength,
  changeNumber,
  changeNumber,
];

/** As a binary header's length or count, in either byte order. */
function changeLength(bytes, at, random) {
  const word = Buffer.alloc(4);
  word[random.integer(2) ? 'writeUInt32LE' : 'writeUInt32BE'](pick(TELLING_WORDS, random));
  word.copy(bytes, random.integer(2) ? at : at & ~3);
  return bytes;
}

/** Leaves the syntax of a text whole, and so reaches the code behind it. */
function changeNumber(bytes, at, random) {
  const found = /-?\d[\d.]*(e[-+]?\d+)?/.exec(bytes.toString('latin1', at, at + 200));
  if (!found) return bytes.fill(random.integer(256), at, at + 1);
  return spliced(
    bytes,
    at + found.index,
    at + found.index + found[0].length,
    Buffer.from(pick(TELLING_VALUES, random)),
  );
}

/** One to three changes, half of them to the start, where headers are. */
export function mutated(original, random) {
  let bytes = Buffer.from(original);
  for (let change = random.integer(3); change >= 0 && bytes.length > 0; change--) {
    const at = random.integer(random.integer(2) ? bytes.length : Math.min(bytes.length, 300));
    bytes = pick(CHANGES, random)(bytes, at, random);
  }
  return bytes;
}

/** A few bytes over and over: a very long name or number, very many rows, or very deep nesting. */
export function stretched(original, random) {
  const at = random.integer(original.length);
  const unit = random.integer(4)
    ? original.subarray(at, at + 2 ** random.integer(5))
    : Buffer.of(pick(TELLING_BYTES, random));
  const stretch = Buffer.alloc(STRETCH_BYTES - (STRETCH_BYTES % unit.length), unit);
  return spliced(original, at, at, Buffer.concat([stretch, Buffer.from(random.integer(2) ? '' : '~')]));
}
