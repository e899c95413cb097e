import { clamp } from '@main/domain/axis';
import type { CatalogueOrder, WorkStatus } from '@main/domain/campaign/catalogue';
import { useQuery } from '@renderer/backend/use-query';
import { useNavigation } from '@renderer/stores/navigation';
import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef, watch } from 'vue';

interface Filter {
  text: string;
  folder?: string;
  status?: WorkStatus;
  assignee?: string;
  tag?: string;
}

/** How the table is filtered and sorted, which lasts through a visit to another workspace. */
export const useTableView = defineStore('table-view', () => {
  const filter = ref<Filter>({ text: '' });
  const order = ref<{ sort?: CatalogueOrder; descending?: boolean }>({});
  /** Ascending, descending, and then the newest first again. */
  function sortBy(sort: CatalogueOrder): void {
    const isSame = order.value.sort === sort;
    order.value = isSame && order.value.descending ? {} : { sort, descending: isSame };
  }
  return { filter, order, sortBy, showAll: () => void (filter.value = { text: '' }) };
});

export interface Catalogue {
  /** Of all that pass the filter. Undefined until the library has answered. */
  ids: Uint32Array | undefined;
  /** Of the current recording. */
  position: number;
  /** In the table's order. What the filter hides is not selected. */
  selected: Set<number>;
  moveTo(position: number, how?: { extend?: boolean; toggle?: boolean }): void;
  selectAll(): void;
}

export function useCatalogue(): Catalogue {
  const [view, navigation] = [useTableView(), useNavigation()];
  const { data } = useQuery('recording order', () => {
    const { text, tag, ...others } = view.filter;
    return { ...others, ...view.order, words: [text], tags: tag === undefined ? [] : [tag] };
  });
  const ids = computed(() => data.value?.ids);
  const position = computed(() => ids.value?.indexOf(navigation.recordingId ?? 0) ?? -1);
  const picked = shallowRef(new Set<number>());
  const selected = computed(() => {
    const several = picked.value.size > 1 ? ids.value?.filter((id) => picked.value.has(id)) : undefined;
    return new Set(several && several.length > 1 ? several : ids.value?.slice(position.value, position.value + 1));
  });
  let anchorId: number | undefined;

  function moveTo(wanted: number, { extend = false, toggle = false } = {}): void {
    if (!ids.value?.length) return;
    const to = clamp(wanted, 0, ids.value.length - 1);
    if (selected.value.size === 1) anchorId = navigation.recordingId;
    const from = extend ? Math.max(0, ids.value.indexOf(anchorId ?? 0)) : to;
    const span = new Set(ids.value.subarray(Math.min(from, to), Math.max(from, to) + 1));
    picked.value = toggle ? selected.value.symmetricDifference(span) : span;
    anchorId = ids.value[from];
    navigation.go('library', { recordingId: picked.value.size === 1 ? [...picked.value][0] : ids.value[to] });
  }

  watch(ids, () => position.value < 0 && moveTo(0));
  return reactive({ ids, position, selected, moveTo, selectAll: () => void (picked.value = new Set(ids.value)) });
}
