import { useQuery } from '@renderer/backend/use-query';
import { defineStore } from 'pinia';
import { computed, reactive, ref, type Ref } from 'vue';

export type WorkspaceName = 'library' | 'label' | 'augment' | 'detect' | 'review';

/** Where the user is: one workspace, recording and frame, shared by every view. */
export const useNavigation = defineStore('navigation', () => {
  // Thousands of recordings are not to be fetched again after every label.
  const { data: stamp } = useQuery('recording stamp', () => ({}));
  const { data } = useQuery('recording list', () => stamp.value && {}, { follows: () => stamp.value?.stamp });
  const workspace = ref<WorkspaceName>('library');
  const recordingId = ref<number>();
  const frame = ref(0);
  const datasetId = ref<number>();
  /** The tab that each workspace was left on. */
  const screens = reactive<Partial<Record<WorkspaceName, string>>>({});

  /** Undefined until the library has answered. */
  const recordings = computed(() => data.value?.recordings);
  const recording = computed(() => recordings.value?.find(({ id }) => id === recordingId.value));

  /** Follows a link, which leads to a workspace's first screen. */
  function go(to: WorkspaceName, place?: { recordingId: number; frame?: number }): void {
    if (to !== workspace.value) screens[to] = undefined;
    workspace.value = to;
    if (!place) return;
    frame.value = place.frame ?? (place.recordingId === recordingId.value ? frame.value : 0);
    recordingId.value = place.recordingId;
  }

  return { workspace, screens, recordingId, frame, datasetId, recordings, recording, go };
});

/** A workspace's tab, which is still the same when the user comes back by the rail. */
export function useScreen<Name extends string>(workspace: WorkspaceName, first: Name): Ref<Name> {
  const { screens } = useNavigation();
  return computed({ get: () => (screens[workspace] ?? first) as Name, set: (name) => (screens[workspace] = name) });
}
