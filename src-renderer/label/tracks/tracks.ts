import type { ResultOf } from '@main/operations';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import { useNotices } from '@renderer/stores/notices';
import pLimit from 'p-limit';
import { defineStore } from 'pinia';
import { computed, ref, watch } from 'vue';
import { useFrame } from '../frame';
import { useSelection } from '../selection';

/** The recording's tracks, and the one that is selected. */
export const useTracks = defineStore('label-tracks', () => {
  const [frame, selection, notices] = [useFrame(), useSelection(), useNotices()];
  const list = useQuery('track list', () =>
    frame.recordingId && frame.frameCount > 1 ? { recording: frame.recordingId } : undefined,
  );
  const all = computed(() => (list.data.value?.recording === frame.recordingId ? list.data.value : undefined));
  const selected = computed(() => all.value?.tracks.find(({ id }) => id === selection.trackId));
  const shown = useQuery('track show', () => selected.value && { track: selected.value.id });
  const details = computed(() => (shown.data.value?.track === selected.value?.id ? shown.data.value : undefined));

  /** The label that stands for the first of two tracks being merged. */
  const mergingId = ref<number>();
  watch(
    () => frame.recordingId,
    () => (mergingId.value = undefined),
  );

  // Two runs at once could each miss the other's labels. Labels that have to wait share the next run.
  const inTurn = pLimit(1);
  const waiting: number[] = [];
  const followingCount = ref(0);

  async function followWaiting(joinsStep: boolean): Promise<ResultOf<'track follow'>['tracks']> {
    const labels = waiting.splice(0);
    if (labels.length === 0) return [];
    const { tracks, warnings } = await call('track follow', { labels, joinsStep }).finally(
      () => (followingCount.value -= labels.length),
    );
    for (const warning of warnings) notices.show(warning, 'warning');
    const chosen = tracks.find(({ label }) => label === selection.chosen.id);
    if (chosen) selection.chosen = { id: chosen.label, trackId: chosen.track };
    return tracks;
  }

  function follow(labelId: number, { joinsStep = false } = {}): ReturnType<typeof followWaiting> {
    waiting.push(labelId);
    followingCount.value++;
    return inTurn(followWaiting, joinsStep);
  }

  return { all, selected, details, mergingId, followingCount, follow, followed: () => inTurn(() => undefined) };
});
