<script setup lang="ts">
import { counted } from '@main/domain/wording';
import { bridge, call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import { fileName } from '@renderer/components/format';
import ModalDialog from '@renderer/components/ModalDialog.vue';
import RecordingChecklist from '@renderer/components/RecordingChecklist.vue';
import ClassMapping from '@renderer/library/import/ClassMapping.vue';
import CameraModels from '@renderer/settings/CameraModels.vue';
import { useNavigation } from '@renderer/stores/navigation';
import { useNotices } from '@renderer/stores/notices';
import { sort } from 'd3-array';
import { computed, ref } from 'vue';
import { useLabelScreen } from '../screens';

const { recording } = defineProps<{ recording: number }>();
const emit = defineEmits<{ close: [] }>();
const [notices, screen, navigation] = [useNotices(), useLabelScreen(), useNavigation()];

const SOURCES = [
  { title: 'ONNX model', kind: 'file', input: 'model' },
  { title: 'File of boxes', kind: 'file', input: 'boxes' },
  { title: 'Folder of boxes', kind: 'folder', input: 'boxes' },
] as const;

const own = ref<{ model?: string; boxes?: string }>({});
const path = computed(() => own.value.model ?? own.value.boxes);
const [ticked, classes, isAgain] = [ref([recording]), ref<string[]>([]), ref(false)];
const { data: published } = useQuery('model list', () => ({}));
const { data: targets } = useQuery('label auto-targets', () => ({}));
const { data: preview, error } = useQuery(
  'suggest preview',
  () => (path.value ? { recording, path: path.value, classes: classes.value } : undefined),
  { followsEdits: false },
);
const detector = computed(() => published.value?.models.find((model) => model.path));
/** Boxes from a file belong to one recording. */
const offered = computed(() =>
  sort(
    (targets.value?.recordings ?? []).filter(({ id }) => id === recording || !own.value.boxes),
    ({ id }) => id !== recording,
  ),
);
const chosen = computed(() => offered.value.filter(({ id }) => ticked.value.includes(id)));
const isReady = computed(
  () => (path.value ? !error.value : detector.value) && chosen.value.some(({ isDone }) => isAgain.value || !isDone),
);

async function choose({ input, ...question }: (typeof SOURCES)[number]): Promise<void> {
  const answer = await bridge.request('choosePath', question);
  if (answer) [own.value, classes.value] = [{ [input]: answer }, []];
}

async function start(): Promise<void> {
  const recordings = chosen.value.map(({ id }) => id);
  emit('close');
  const { tracks, labels, warnings } = await call('label auto', {
    recordings,
    ...own.value,
    classes: classes.value,
    isAgain: isAgain.value,
  });
  for (const warning of warnings) notices.show(warning, 'warning');
  notices.show(
    `Labelled ${counted(tracks, 'object')} with ${counted(labels, 'label')}. They count once you confirm them in Check.`,
  );
  if (tracks > 0 && navigation.recordingId === recording && screen.name === 'Frames') screen.name = 'Check';
}
</script>

<template>
  <ModalDialog title="Label with the camera" width="580px" @close="emit('close')">
    <p class="muted">
      The camera names each object and the radar measures it. They are calibrated from what both see moving. You then
      check one card for each object.
    </p>
    <CameraModels v-if="published && !detector && !path" />
    <p v-else class="clipped" :title="path">
      Objects are found by <strong>{{ path ? fileName(path) : detector?.title }}</strong>
    </p>
    <div class="row">
      <span class="muted">Or use your own:</span>
      <button v-for="source in SOURCES" :key="source.title" @click="choose(source)">{{ source.title }}…</button>
    </div>
    <p v-if="path && error" class="error" role="alert">{{ error }}</p>
    <ClassMapping v-else-if="path && preview" v-model="classes" :mapping="preview.classes" noun="label" />
    <h3>Recordings</h3>
    <RecordingChecklist v-slot="{ item }" v-model="ticked" :items="offered">
      <span v-if="item.isDone" class="muted">labelled before</span>
    </RecordingChecklist>
    <label v-if="chosen.some(({ isDone }) => isDone)" class="row">
      <input v-model="isAgain" type="checkbox" />
      Label again, and replace the tracks that nobody has confirmed or corrected
    </label>
    <template #footer>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" :disabled="!isReady" @click="start">Label</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.error {
  overflow-wrap: anywhere;
}
</style>
