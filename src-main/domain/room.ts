type Numbers = Uint8Array | Int32Array | Float32Array | Float64Array;

/** Gives the array for one use. It may hold anything, so whoever takes it writes all of it. */
export type Room = <Kind extends Numbers>(use: string, kind: new (length: number) => Kind, length: number) => Kind;

/** For results that are kept. */
export const newRoom: Room = (_, kind, length) => new kind(length);

/**
 * For a loop over frames, in which new arrays would cost more than the work. Each use gets the same array every time, so
 * a result that lies in this room lasts until its owner takes the next frame.
 */
export function reusedRoom(): Room {
  const arrays = new Map<string, Numbers>();
  return (use, kind, length) => {
    const kept = arrays.get(use);
    if (kept instanceof kind && kept.length === length) return kept;
    const made = new kind(length);
    arrays.set(use, made);
    return made;
  };
}
