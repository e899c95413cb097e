import { useLocalStorage } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, watchPostEffect, type Ref } from 'vue';
import { useNavigation } from './navigation';

/** The name of the pane that fills the workspace's room. Each workspace remembers its own. */
export const usePanes = defineStore('panes', () => {
  const navigation = useNavigation();
  const names = useLocalStorage<Partial<Record<string, string>>>('maximised', {});
  const maximised = computed({
    get: () => names.value[navigation.workspace],
    set: (name) => (names.value[navigation.workspace] = name),
  });
  return { maximised };
});

/** Lets an element be maximised. As a popover it leaves its container without being mounted anew, so a map keeps its zoom. */
export function useMaximisable(element: Readonly<Ref<HTMLElement | null>>, name: () => string): Ref<boolean> {
  const panes = usePanes();
  const isMaximised = computed({
    get: () => panes.maximised === name() && !element.value?.closest('dialog'),
    set: (is) => (panes.maximised = is ? name() : undefined),
  });
  watchPostEffect(() => {
    const pane = element.value;
    if (!pane) return;
    pane.dataset.pane = name();
    pane.popover = isMaximised.value ? 'manual' : null;
    if (isMaximised.value && pane.isConnected) pane.showPopover();
  });
  return isMaximised;
}
