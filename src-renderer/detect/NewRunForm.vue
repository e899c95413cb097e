<script setup lang="ts">
import { Play } from '@lucide/vue';
import { recipeSchema } from '@main/domain/detection/recipe';
import type { InputOf } from '@main/operations';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import ActionKey from '@renderer/components/ActionKey.vue';
import OperationFields from '@renderer/components/OperationFields.vue';
import RecordingChecklist from '@renderer/components/RecordingChecklist.vue';
import { useActions } from '@renderer/stores/actions';
import { useDraft } from '@renderer/stores/drafts';
import { useJobs } from '@renderer/stores/jobs';
import { useNavigation } from '@renderer/stores/navigation';
import { computed, ref } from 'vue';
import RecipeFields from './RecipeFields.vue';
import { useRuns, type Scene } from './use-runs';

const { scene } = defineProps<{ scene: Scene }>();
const [navigation, runs, jobs] = [useNavigation(), useRuns(), useJobs()];

const TRANSFORMER = 'rd-transformer';
const BASELINE = 'ca-cfar';
const OMITTED = ['detector', 'model', 'classifier', 'list', 'recipe', ...Object.keys(recipeSchema.shape)];
const { data } = useQuery('detector list', () => ({ recording: scene.id }), { followsEdits: false });
const detectors = computed(() => data.value?.detectors ?? []);
const alsoOn = ref<number[]>([]);
const settings = useDraft<Partial<InputOf<'detect'>>>('detect', { recording: scene.id, initial: { pfa: 1e-4 } });
const ticked = computed({
  get() {
    const usual = detectors.value.filter(({ name }, index) => index === 0 || name === BASELINE);
    return settings.value.detector?.split(',').filter(Boolean) ?? usual.map(({ name }) => name);
  },
  set(names: string[]) {
    const inOrder = detectors.value.flatMap(({ name }) => (names.includes(name) ? name : []));
    settings.value = { ...settings.value, detector: inOrder.join() };
  },
});

const model = ref<number>();
const { data: usable } = useQuery('review models', () =>
  ticked.value.includes(TRANSFORMER) ? { recording: scene.id } : undefined,
);

const others = computed(
  () => navigation.recordings?.filter(({ id, kind }) => kind === scene.kind && id !== scene.id) ?? [],
);
const canRun = computed(() => ticked.value.length > 0 && !jobs.find('detect'));

async function run(): Promise<void> {
  runs.reset();
  await call('detect', {
    ...settings.value,
    recordings: [scene.id, ...alsoOn.value],
    detector: ticked.value.join(),
    model: usable.value && model.value,
    list: false,
  });
}

useActions([
  {
    id: 'detect.run',
    menu: 'Detect',
    label: 'Run the detectors',
    keys: ['$mod+Enter'],
    isEnabled: () => canRun.value,
    run,
  },
]);
</script>

<template>
  <section aria-label="New run">
    <h3>New run</h3>
    <form class="column" @submit.prevent="run">
      <div class="detectors" role="group" aria-label="Detectors">
        <label v-for="{ name, title, summary } in detectors" :key="name" class="row" :title="summary">
          <input v-model="ticked" type="checkbox" :value="name" />
          {{ title }}
        </label>
      </div>
      <label v-if="usable && usable.models.length > 1" class="field"
        >Model<select v-model="model">
          <option :value="undefined">Default</option>
          <option v-for="{ id, name } in usable.models" :key="id" :value="id">{{ name }}</option>
        </select></label
      >
      <OperationFields v-model="settings" operation="detect" :omit="OMITTED" />
      <RecipeFields v-model="settings" :kind="scene.kind" />
      <details v-if="others.length > 0">
        <summary>Other recordings too{{ alsoOn.length > 0 ? ` (${alsoOn.length})` : '' }}</summary>
        <RecordingChecklist v-model="alsoOn" :items="others" />
      </details>
      <button class="primary" :disabled="!canRun"><Play :size="14" />Run<ActionKey of="detect.run" is-hint /></button>
    </form>
  </section>
</template>

<style scoped>
.detectors {
  display: flex;
  flex-wrap: wrap;
  gap: 3px 0;
}
.detectors > label {
  flex: 1 1 auto;
  min-width: 50%;
}
label {
  gap: 6px;
}
input {
  margin: 0;
}
</style>
