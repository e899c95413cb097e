import { clamp } from '@main/domain/axis';
import type { InputOf, ResultOf } from '@main/operations';
import { useQuery } from '@renderer/backend/use-query';
import { computed, ref, shallowRef, watch, type Ref } from 'vue';

export type CropRequest = InputOf<'crop keys'>;

/** The keys of every crop that passes a filter, with a cursor and a selection that stay on their crops through edits. */
export interface CropList {
  answer: Readonly<Ref<ResultOf<'crop keys'> | undefined>>;
  keys: Readonly<Ref<Uint32Array>>;
  position: Readonly<Ref<number>>;
  selected: Readonly<Ref<Set<number>>>;
  moveTo(position: number, how?: { extend?: boolean; toggle?: boolean }): void;
  /** To the first crop after the cursor that is not selected. */
  advance(): void;
  selectAll(): void;
  /** Those of these crops that are in the list. The cursor stays. */
  select(keys: number[]): void;
}

/** The crop under the cursor of each list, so that a visit to its frame loses nobody's place. */
const lastKeys = new Map<string, number>();

export function useCropList(request: () => CropRequest): CropList {
  const { data: answer } = useQuery('crop keys', request, { editDelayMs: 60 });
  const keys = computed(() => answer.value?.keys ?? new Uint32Array());
  const question = computed(() => JSON.stringify(answer.value?.asked));
  const position = ref(0);
  const selected = shallowRef(new Set<number>());
  let anchor = 0;

  function moveTo(wanted: number, { extend = false, toggle = false } = {}): void {
    position.value = clamp(wanted, 0, Math.max(0, keys.value.length - 1));
    if (!extend) anchor = position.value;
    const picked = new Set(keys.value.subarray(Math.min(anchor, position.value), Math.max(anchor, position.value) + 1));
    selected.value = toggle ? selected.value.symmetricDifference(picked) : picked;
    lastKeys.set(question.value, keys.value[position.value]);
  }

  function advance(): void {
    const next = keys.value.findIndex((key, at) => at > position.value && !selected.value.has(key));
    moveTo(next < 0 ? Infinity : next);
  }

  function followEdit(before: Uint32Array): void {
    if (position.value === 0 && selected.value.size <= 1) return moveTo(0);
    // One crop more is an undone decision, which the user wants to make again.
    if (keys.value.length === before.length + 1) return moveTo(keys.value.findIndex((key, at) => key !== before[at]));
    const kept = keys.value.filter((key) => selected.value.has(key));
    const found = keys.value.indexOf(before[position.value]);
    if (found < 0 || kept.length === 0) return moveTo(found < 0 ? position.value : found);
    anchor = Math.max(0, keys.value.indexOf(before[anchor]));
    [position.value, selected.value] = [found, new Set(kept)];
  }

  watch([keys, question], ([, asked], [before, askedBefore]) =>
    asked === askedBefore ? followEdit(before) : moveTo(keys.value.indexOf(lastKeys.get(asked) ?? 0)),
  );

  return {
    answer,
    keys,
    position,
    selected,
    moveTo,
    advance,
    selectAll: () => void (selected.value = new Set(keys.value)),
    select: (wanted) => void (selected.value = new Set(wanted).intersection(new Set(keys.value))),
  };
}
