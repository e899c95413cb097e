import { counted } from '@main/domain/wording';
import type { InputOf, ResultOf } from '@main/operations';
import { call } from '@renderer/backend/call';
import { saveFile } from '@renderer/components/save-file';
import { defineStore } from 'pinia';
import { ref, shallowRef } from 'vue';

/** The dialogs that outlast a visit to the Library, since their jobs do. */
export const useCampaign = defineStore('campaign', () => {
  /** The recordings for which a job is being chosen. */
  const batchOf = shallowRef<number[]>();
  const summary = shallowRef<ResultOf<'batch'> & { title: string }>();
  const showsConflicts = ref(false);

  async function runBatch(title: string, request: InputOf<'batch'>): Promise<void> {
    batchOf.value = undefined;
    summary.value = { title, ...(await call('batch', request)) };
  }

  async function handOver(ids: number[]): Promise<void> {
    const { name } = await call('user show', {});
    await saveFile(
      `${name} ${new Date().toLocaleDateString('sv')}.handover`,
      (to) => call('library hand-over', { recordings: ids, ...to }),
      ({ path, recordings, labels }) =>
        `Saved the work on ${counted(recordings, 'recording')}, with ${counted(labels, 'label')}, to ${path}.`,
    );
  }

  return { batchOf, summary, showsConflicts, runBatch, handOver };
});
