<script setup lang="ts">
import { File, FlaskConical, FolderOpen, GitMerge, SearchX } from '@lucide/vue';
import { counted } from '@main/domain/wording';
import { useQuery } from '@renderer/backend/use-query';
import EmptyState from '@renderer/components/EmptyState.vue';
import HistoryButtons from '@renderer/components/HistoryButtons.vue';
import ResizablePanes from '@renderer/components/ResizablePanes.vue';
import { useActions } from '@renderer/stores/actions';
import { useNavigation } from '@renderer/stores/navigation';
import { computed } from 'vue';
import SelectionInspector from './campaign/SelectionInspector.vue';
import { useCampaign } from './campaign/use-campaign';
import { useImporting } from './import/importing';
import { KINDS } from './kinds';
import RecordingInspector from './RecordingInspector.vue';
import RecordingMaps from './RecordingMaps.vue';
import RecordingTable from './table/RecordingTable.vue';
import TableFilters from './table/TableFilters.vue';
import { useCatalogue, useTableView } from './table/use-catalogue';
import WelcomeScreen from './WelcomeScreen.vue';

const [navigation, importing, campaign, view] = [useNavigation(), useImporting(), useCampaign(), useTableView()];
const catalogue = useCatalogue();
const selected = computed(() => [...catalogue.selected]);
const current = computed(() => (catalogue.position >= 0 ? navigation.recording : undefined));
const { data: details } = useQuery('recording show', () => current.value && { recording: current.value.id });
const { data: conflicts } = useQuery('conflict count', () => ({}));

const onSelection = { menu: 'Recording', isEnabled: (): boolean => selected.value.length > 0 };
useActions([
  {
    ...onSelection,
    id: 'recording.batch',
    label: 'Run a job…',
    keys: ['j'],
    run: () => (campaign.batchOf = selected.value),
  },
  {
    ...onSelection,
    id: 'recording.hand-over',
    label: 'Hand over…',
    keys: ['h'],
    run: () => campaign.handOver(selected.value),
  },
]);
</script>

<template>
  <WelcomeScreen v-if="navigation.recordings?.length === 0" />
  <div v-else-if="catalogue.ids" class="workspace">
    <div class="toolbar">
      <TableFilters />
      <span class="muted">{{ counted(catalogue.ids.length, 'recording') }}</span>
      <span class="spacer" />
      <button title="Or drop it anywhere" @click="importing.choose('file')"><File :size="15" /> Import a file…</button>
      <button title="Or drop it anywhere" @click="importing.choose('folder')">
        <FolderOpen :size="15" /> Import a folder…
      </button>
      <button @click="importing.simulate"><FlaskConical :size="15" /> Simulate…</button>
      <HistoryButtons />
    </div>
    <ResizablePanes v-if="catalogue.ids.length > 0" id="library" :sizes="{ list: 'rest', inspector: '390px' }">
      <template #list
        ><ResizablePanes id="library-list" :sizes="{ list: 62, maps: 38 }" is-stacked>
          <template #list><RecordingTable :catalogue="catalogue" /></template>
          <template #maps>
            <EmptyState v-if="current?.kind === 'crops'" title="A set of crops"
              >Label's gallery shows them, and Augment makes a dataset of them.</EmptyState
            >
            <RecordingMaps
              v-else-if="current"
              :key="`${current.id} ${current.revision}`"
              :recording="current.id"
              :noun="KINDS[current.kind].noun"
            /> </template></ResizablePanes
      ></template>
      <template #inspector>
        <SelectionInspector v-if="selected.length > 1" :ids="selected" />
        <RecordingInspector v-else-if="details" :key="details.id" :recording="details" />
      </template>
    </ResizablePanes>
    <EmptyState v-else title="No recording matches" :icon="SearchX">
      Search looks at names, tags, kinds, folders and assignees.
      <template #actions><button @click="view.showAll">Show all</button></template>
    </EmptyState>
    <div v-if="conflicts?.count" class="toolbar conflicts">
      <GitMerge class="warning" :size="15" />
      <span>Some of a colleague's changes clash with yours. Yours are in force until you choose.</span>
      <button class="primary" @click="campaign.showsConflicts = true">Conflicts…</button>
    </div>
  </div>
</template>

<style scoped>
.conflicts {
  border-top: 1px solid var(--line);
}
</style>
