/** The value that sorting would put at `rank`, by Hoare's FIND. It reorders `values` up to `end`, in a third of the time of a sort. */
export function selectRank(values: Float32Array, rank = values.length >> 1, end = values.length): number {
  for (let low = 0, high = end - 1; low < high;) {
    const pivot = values[rank];
    let up = low;
    let down = high;
    while (up <= down) {
      while (values[up] < pivot) up++;
      while (values[down] > pivot) down--;
      if (up > down) break;
      const moved = values[up];
      values[up++] = values[down];
      values[down--] = moved;
    }
    if (down < rank) low = up;
    if (rank < up) high = down;
  }
  return values[rank];
}

/** At most `count` items, evenly spread over the list. */
export function spreadOver<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}
