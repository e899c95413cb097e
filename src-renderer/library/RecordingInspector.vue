<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import type { ResultOf } from '@main/operations';
import { bridge, call } from '@renderer/backend/call';
import { saveFile } from '@renderer/components/save-file';
import { vSavedValue } from '@renderer/components/saved-value';
import { useActions, type Action } from '@renderer/stores/actions';
import { computed, ref, useTemplateRef } from 'vue';
import CameraSection from './CameraSection.vue';
import CommentSection from './campaign/CommentSection.vue';
import WorkSection from './campaign/WorkSection.vue';
import ConfigureDialog from './import/ConfigureDialog.vue';
import RereadDialog from './import/RereadDialog.vue';
import { useImporting } from './import/importing';
import { KINDS } from './kinds';
import LabelTableDialog from './import/LabelTableDialog.vue';
import RecordingFacts from './RecordingFacts.vue';
import RemoveDialog from './RemoveDialog.vue';
import TagEditor from './TagEditor.vue';
import TruthSection from './TruthSection.vue';
import WarningList from './WarningList.vue';

const { recording } = defineProps<{ recording: ResultOf<'recording show'> }>();
const importing = useImporting();
const nameField = useTemplateRef('nameField');
const dialog = ref<'configure' | 'remove' | 'reread'>();
const labelTable = ref<string>();

const LOST = { missing: 'Its files are no longer there.', changed: 'Its files have changed since they were imported.' };
/** Crops are copied in, and need their files no more. */
const lost = computed(() =>
  recording.kind === 'crops' || recording.sourceState === 'present' ? undefined : LOST[recording.sourceState],
);
const canConfigure = (): boolean => recording.radarFile !== undefined && !lost.value;
const canLabel = (): boolean => recording.kind === 'fmcw' && !lost.value;
const hasLabels = (): boolean => recording.kind === 'fmcw';
const open = (): void => importing.open(recording.id, recording.kind);

async function rename(event: Event): Promise<void> {
  const field = event.target as HTMLInputElement;
  const name = field.value.trim();
  // The field shows the library's name until the library has the new one.
  field.value = recording.name;
  field.blur();
  if (name !== '') await call('recording rename', { recording: recording.id, name });
}

async function relink(): Promise<void> {
  const path = await bridge.request('choosePath', {
    kind: 'folder',
    title: `Choose the folder that holds ${recording.name}`,
  });
  if (path) await call('recording relink', { recording: recording.id, path });
}

async function importLabels(): Promise<void> {
  labelTable.value = await bridge.request('choosePath', { kind: 'file', title: 'Choose a label table (CSV)' });
}

function exportLabels(): Promise<void> {
  return saveFile(`${recording.name} labels.csv`, (to) => call('label export', { recording: recording.id, ...to }));
}

function exportSourceLabels(): Promise<void> {
  return saveFile(`${recording.name} labels`, (to) =>
    call('label export', { recording: recording.id, format: 'source', ...to }),
  );
}

function action(id: string, label: string, key: string, run: () => unknown, isEnabled?: () => boolean): Action {
  return { id: `recording.${id}`, menu: 'Recording', label, keys: [key], run, isEnabled };
}

useActions([
  action('open', 'Open', 'Enter', open),
  action('rename', 'Rename', 'F2', () => nameField.value?.select()),
  action('configure', 'Radar parameters…', 'p', () => (dialog.value = 'configure'), canConfigure),
  action('labels', 'Import labels…', 'l', importLabels, canLabel),
  action('export-labels', 'Export labels…', 'Shift+l', exportLabels, hasLabels),
  action('relink', 'Relink…', 'r', relink, () => recording.kind !== 'crops'),
  action('remove', 'Remove…', 'Delete', () => (dialog.value = 'remove')),
]);
</script>

<template>
  <aside class="inspector" aria-label="Recording details">
    <section>
      <div class="row">
        <input
          ref="nameField"
          v-saved-value="recording.name"
          class="spacer name"
          aria-label="Name"
          maxlength="200"
          @change="rename"
        />
        <button class="primary" @click="open">{{ KINDS[recording.kind].verb }}</button>
        <button
          class="icon"
          aria-label="Remove from the library"
          title="Remove from the library"
          @click="dialog = 'remove'"
        >
          <Trash2 :size="15" />
        </button>
      </div>
      <TagEditor :recordings="[recording.id]" :tags="recording.tags" />
      <p class="muted path">{{ recording.path }}</p>
      <div v-if="lost" class="row">
        <p class="error spacer">{{ lost }}</p>
        <button @click="relink">Relink…</button>
      </div>
      <div v-else-if="recording.misreading" class="row">
        <p class="warning spacer">An earlier version read this. {{ recording.misreading.reason }}</p>
        <button @click="dialog = 'reread'">Read again…</button>
      </div>
    </section>
    <WorkSection :ids="[recording.id]" />
    <CommentSection :recording="recording.id" />
    <section>
      <RecordingFacts :of="recording" />
      <div v-if="canConfigure() || hasLabels()" class="row" style="flex-wrap: wrap">
        <button v-if="canConfigure()" @click="dialog = 'configure'">Radar parameters…</button>
        <button v-if="canLabel()" @click="importLabels">Import labels…</button>
        <button v-if="hasLabels()" @click="exportLabels">Export labels…</button>
        <button v-if="hasLabels() && recording.hasOwnLabelFormat" @click="exportSourceLabels">
          Export in its set's format…
        </button>
      </div>
    </section>
    <TruthSection v-if="recording.kind !== 'crops'" :recording="recording.id" />
    <CameraSection v-if="canLabel()" :recording="recording" />
    <section v-if="recording.warnings.length > 0">
      <h3>Noted at import</h3>
      <WarningList :warnings="recording.warnings" />
    </section>

    <ConfigureDialog
      v-if="dialog === 'configure'"
      :recording="recording.id"
      :name="recording.name"
      @close="dialog = undefined"
    />
    <RereadDialog
      v-if="dialog === 'reread' && recording.misreading"
      :recordings="[recording.misreading]"
      @close="dialog = undefined"
    />
    <RemoveDialog v-if="dialog === 'remove'" :recording="recording" @close="dialog = undefined" />
    <LabelTableDialog v-if="labelTable" :recording="recording.id" :path="labelTable" @close="labelTable = undefined" />
  </aside>
</template>

<style scoped>
.name {
  font-weight: 600;
}
.path {
  font-size: 11px;
  overflow-wrap: anywhere;
  user-select: text;
}
</style>
