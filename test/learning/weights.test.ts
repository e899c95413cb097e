import { InputError } from '@main/domain/errors';
import { decodeWeights, encodeWeights } from '@main/learning';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';

function safetensors(header: object, values: number[]) {
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer);
  return Buffer.concat([length, json, Buffer.from(Float32Array.from(values).buffer)]);
}

describe('the weights format', () => {
  const weight = fc.float32Array().map((values) => ({ shape: [1, values.length], values }));
  const weights = fc.dictionary(
    fc.string().map((name) => `layer/${name}`),
    weight,
    { noNullPrototype: true },
  );

  it('gives back what was saved', async () => {
    await fc.assert(fc.property(weights, (saved) => void expect(decodeWeights(encodeWeights(saved))).toEqual(saved)));
  });

  it('reads safetensors with metadata, in any order and unaligned', () => {
    const header = {
      b: { dtype: 'F32', shape: [], data_offsets: [8, 12] },
      __metadata__: { format: 'pt' },
      a: { dtype: 'F32', shape: [2], data_offsets: [0, 8] },
    };
    expect(decodeWeights(safetensors(header, [1, 2, 3]))).toEqual({
      a: { shape: [2], values: Float32Array.of(1, 2) },
      b: { shape: [], values: Float32Array.of(3) },
    });
  });

  it('refuses a file that is cut short anywhere', () => {
    const bytes = encodeWeights({ a: { shape: [3], values: Float32Array.of(1, 2, 3) } });
    for (const length of bytes.keys()) expect(() => decodeWeights(bytes.subarray(0, length))).toThrow(InputError);
  });

  it.each([
    { dtype: 'F16', shape: [2], data_offsets: [0, 4] },
    { dtype: 'F32', shape: [2 ** 40], data_offsets: [0, 2 ** 42] },
  ])('refuses %o', (entry) => expect(() => decodeWeights(safetensors({ entry }, [1]))).toThrow(InputError));
});
