<script setup lang="ts">
import { counted } from '@main/domain/wording';
import type { ResultOf } from '@main/operations';
import { bridge, call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import { saveFile } from '@renderer/components/save-file';
import { useActions } from '@renderer/stores/actions';
import { useNotices } from '@renderer/stores/notices';
import { defineAsyncComponent, ref, shallowRef, watch } from 'vue';
import { useCampaign } from './campaign/use-campaign';

/** Always present: it offers the Library menu's work on the open library. */
const BatchDialog = defineAsyncComponent(() => import('./campaign/BatchDialog.vue'));
const BatchSummary = defineAsyncComponent(() => import('./campaign/BatchSummary.vue'));
const ConflictDialog = defineAsyncComponent(() => import('./campaign/ConflictDialog.vue'));
const MergeDialog = defineAsyncComponent(() => import('./campaign/MergeDialog.vue'));
const NameDialog = defineAsyncComponent(() => import('./campaign/NameDialog.vue'));
const RereadDialog = defineAsyncComponent(() => import('./import/RereadDialog.vue'));
const [notices, campaign] = [useNotices(), useCampaign()];
const isNaming = ref(false);
const mergeSource = ref<string>();
const { data: outdated } = useQuery('recording outdated', () => ({}));
const rereading = shallowRef<ResultOf<'recording outdated'>['recordings']>();

watch(
  () => outdated.value?.recordings.length,
  (count, _, onCleanup) => {
    if (!count) return;
    const text = `An earlier version may have read ${counted(count, 'recording')} wrongly.`;
    notices.show(text, 'warning', { label: 'Read again…', run: () => (rereading.value = outdated.value?.recordings) });
    onCleanup(() => notices.withdraw(text));
  },
);

async function backUp(): Promise<void> {
  const { name } = await call('library show', {});
  const now = new Date().toLocaleString('sv').slice(0, 16).replace(':', '');
  await saveFile(
    `${name} backup ${now}`,
    ({ out }) => call('library backup', { out }),
    ({ path }) => `Backed up to ${path}. Imported recordings' own files are not in it.`,
  );
}

async function chooseMergeSource(): Promise<void> {
  const title = "Choose your colleague's hand-over file, or their library.sqlite";
  mergeSource.value = await bridge.request('choosePath', { kind: 'file', title });
}

async function check(): Promise<void> {
  const { warnings } = await call('library check', {});
  notices.show(['The library is sound.', ...warnings].join(' '), warnings.length > 0 ? 'warning' : 'info');
}

useActions([
  { id: 'library.backup', menu: 'Library', label: 'Back up…', keys: ['$mod+Shift+b'], run: backUp },
  { id: 'library.merge', menu: 'Library', label: "Merge a colleague's work…", run: chooseMergeSource },
  { id: 'library.name', menu: 'Library', label: 'Your name…', run: () => (isNaming.value = true) },
  { id: 'library.check', menu: 'Library', label: 'Check for damage', run: check },
]);
</script>

<template>
  <MergeDialog v-if="mergeSource" :from="mergeSource" @close="mergeSource = undefined" />
  <ConflictDialog v-if="campaign.showsConflicts" @close="campaign.showsConflicts = false" />
  <BatchDialog v-if="campaign.batchOf" :ids="campaign.batchOf" />
  <BatchSummary v-if="campaign.summary" :summary="campaign.summary" @close="campaign.summary = undefined" />
  <NameDialog v-if="isNaming" @close="isNaming = false" />
  <RereadDialog v-if="rereading" :recordings="rereading" @close="rereading = undefined" />
</template>
