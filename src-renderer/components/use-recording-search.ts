import { useQuery } from '@renderer/backend/use-query';
import { computed, ref, type ComputedRef, type Ref } from 'vue';

/** A longer list is slow to draw, and nobody reads it. */
const MOST_SHOWN = 100;

export interface RecordingSearch<Item> {
  text: Ref<string>;
  found: ComputedRef<Item[]>;
  shown: ComputedRef<Item[]>;
  /** What to say below the list, if it is empty or cut short. */
  note: ComputedRef<string | undefined>;
}

/** Narrows a picker's recordings as the Library's search does: by name, tag, folder or assignee. */
export function useRecordingSearch<Item extends { id: number }>(items: () => Item[]): RecordingSearch<Item> {
  const text = ref('');
  const { data } = useQuery('recording order', () => (text.value.trim() ? { words: [text.value] } : undefined));
  const found = computed(() => {
    const ids = data.value && new Set(data.value.ids);
    return ids ? items().filter(({ id }) => ids.has(id)) : items();
  });
  const note = computed(() => {
    const rest = found.value.length - MOST_SHOWN;
    if (rest > 0) return `${rest.toLocaleString('en')} more. Type to find them.`;
    return data.value && found.value.length === 0 ? 'No recording matches.' : undefined;
  });
  return { text, found, shown: computed(() => found.value.slice(0, MOST_SHOWN)), note };
}
