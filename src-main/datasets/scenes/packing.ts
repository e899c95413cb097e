// JSON, in which each Float32Array is its little-endian bytes in base64.

export function pack(value: object): Uint8Array {
  const packed = (_: string, part: unknown): unknown =>
    part instanceof Float32Array
      ? { float32: Buffer.from(part.buffer, part.byteOffset, part.byteLength).toString('base64') }
      : part;
  return Buffer.from(JSON.stringify(value, packed));
}

export function unpack<Value>(bytes: Uint8Array): Value {
  return JSON.parse(Buffer.from(bytes).toString(), (_, part) =>
    typeof part?.float32 === 'string'
      ? new Float32Array(new Uint8Array(Buffer.from(part.float32, 'base64')).buffer)
      : part,
  );
}
