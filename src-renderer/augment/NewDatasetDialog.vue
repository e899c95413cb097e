<script setup lang="ts">
import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import FormDialog from '@renderer/components/FormDialog.vue';
import OperationFields from '@renderer/components/OperationFields.vue';
import { useRecordingSearch } from '@renderer/components/use-recording-search';
import { useJobs } from '@renderer/stores/jobs';
import { useNavigation } from '@renderer/stores/navigation';
import { computed, reactive, ref } from 'vue';
import ClassMapFields from './ClassMapFields.vue';
import { useDataset } from './store';

type Use = 'split' | 'test' | 'none';

const emit = defineEmits<{ close: [] }>();
const [dataset, jobs, navigation] = [useDataset(), useJobs(), useNavigation()];
const { data, error } = useQuery('dataset sources', () => ({}));
const sources = computed(() => data.value?.sources ?? []);
const chosen = reactive<Record<number, Use>>({});
const { text, found, shown, note } = useRecordingSearch(() => sources.value);
const classes = ref<string[]>([]);
const problem = ref<string>();
const values = ref<Record<string, unknown>>({ name: unusedName() });

function unusedName(): string {
  let number = 1;
  while (dataset.all?.some(({ name }) => name === `Dataset ${number}`)) number++;
  return `Dataset ${number}`;
}

const withCrops = computed(() => sources.value.filter(({ cropCount }) => cropCount > 0));

/** At first it includes the current crop set alone, or else every labelled recording of the current one's scale. */
const suggested = computed(() => {
  const isCropSet = (id: number): boolean => navigation.recordings?.find((one) => one.id === id)?.kind === 'crops';
  const ids = withCrops.value.map(({ id }) => id);
  const current = ids.find((id) => id === navigation.recordingId) ?? ids[0];
  const scaleOf = (id: number): number | undefined => sources.value.find((one) => one.id === id)?.scale;
  return new Set(
    isCropSet(current) ? [current] : ids.filter((id) => !isCropSet(id) && scaleOf(id) === scaleOf(current)),
  );
});
const useOf = (id: number): Use => chosen[id] ?? (suggested.value.has(id) ? 'split' : 'none');
const idsFor = (use: Use): number[] => sources.value.map(({ id }) => id).filter((id) => useOf(id) === use);

function useAllFound(use: Use): void {
  for (const { id } of found.value) chosen[id] = use;
}

async function create(): Promise<void> {
  const name = String(values.value.name ?? '');
  try {
    const made = await call('dataset create', {
      ...values.value,
      name,
      from: idsFor('split'),
      testFrom: idsFor('test'),
      classes: classes.value,
    });
    dataset.chosenId = made.dataset;
    emit('close');
  } catch (failure) {
    problem.value = (failure as Error).message;
  }
}
</script>

<template>
  <FormDialog
    title="New dataset"
    width="520px"
    action="Create"
    :is-ready="idsFor('split').length > 0 && !jobs.find('dataset create')"
    @submit="create"
    @close="emit('close')"
  >
    <p v-if="data && withCrops.length === 0">
      No recording has crops yet. Label some objects in Label, or import a folder of crops in Library.
    </p>
    <template v-else>
      <OperationFields v-model="values" operation="dataset create" takes-focus />
      <ClassMapFields v-model="classes" />
      <div v-if="sources.length > 1" class="row">
        <input
          v-model="text"
          class="spacer"
          type="search"
          aria-label="Search recordings"
          placeholder="Search names, tags, folders"
          @keydown.enter.prevent.stop
        />
        <button type="button" @click="useAllFound('split')">Include all</button>
        <button type="button" @click="useAllFound('none')">Leave all out</button>
      </div>
      <table aria-label="Recordings">
        <tbody>
          <tr v-for="{ id, name, cropCount } in shown" :key="id">
            <td class="name">{{ name }}</td>
            <td class="number muted">{{ cropCount > 0 ? counted(cropCount, 'crop') : 'no labels' }}</td>
            <td class="number">
              <select
                :aria-label="`Use of ${name}`"
                :value="useOf(id)"
                @change="chosen[id] = ($event.target as HTMLSelectElement).value as Use"
              >
                <option value="split">Include</option>
                <option value="test" :disabled="cropCount === 0">Test only</option>
                <option value="none">Leave out</option>
              </select>
            </td>
          </tr>
        </tbody>
      </table>
      <p v-if="note" class="muted">{{ note }}</p>
      <p class="muted">
        About a fifth is held out for testing, unless you choose test recordings. No object and no frame is on both
        sides. Recordings with other bin sizes need a dataset of their own.
      </p>
      <p v-if="problem ?? error" class="error" role="alert">{{ problem ?? error }}</p>
    </template>
  </FormDialog>
</template>

<style scoped>
.name {
  overflow-wrap: anywhere;
}
</style>
