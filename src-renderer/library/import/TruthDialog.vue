<script setup lang="ts">
import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import { fileName } from '@renderer/components/format';
import FormDialog from '@renderer/components/FormDialog.vue';
import RecordingSelect from '@renderer/components/RecordingSelect.vue';
import OperationFields from '@renderer/components/OperationFields.vue';
import { useNavigation } from '@renderer/stores/navigation';
import { useNotices } from '@renderer/stores/notices';
import { computed, ref, watch } from 'vue';

/** Lays a table or a log of where the targets were over a recording. It asks only for what that file needs. */
const { path } = defineProps<{ path: string }>();
const emit = defineEmits<{ close: [] }>();
const [navigation, notices] = [useNavigation(), useNotices()];

const candidates = computed(() => navigation.recordings?.filter(({ kind }) => kind !== 'crops') ?? []);
const recording = ref((candidates.value.find(({ id }) => id === navigation.recordingId) ?? candidates.value.at(0))?.id);
const { data: file, error } = useQuery('truth inspect', () => ({ table: path }), { followsEdits: false });
const { data: present } = useQuery('truth show', () => (recording.value ? { recording: recording.value } : undefined));
const values = ref<Record<string, unknown>>({});
const [site, failure, isBusy] = [ref(''), ref<string>(), ref(false)];

watch(present, (now) => {
  site.value ||= now?.source?.site?.join(', ') ?? '';
  values.value = {
    start: now?.source?.start,
    bearingDeg: now?.source?.bearingDeg,
    ...JSON.parse(JSON.stringify(values.value)),
  };
});
const omitted = computed(() => [
  'recording',
  ...(file.value?.needsSite ? [] : ['bearingDeg']),
  ...(file.value?.needsStart ? [] : ['start']),
  ...(present.value?.targets.length ? [] : ['add']),
]);

async function accept(): Promise<void> {
  const place = file.value?.needsSite
    ? {
        site: site.value
          .split(/[\s,;]+/)
          .filter(Boolean)
          .map(Number),
      }
    : {};
  isBusy.value = true;
  try {
    const { targets, frames, clockOffsetS, warnings } = await call('truth import', {
      ...values.value,
      ...place,
      recording: recording.value as number,
      table: path,
    });
    const fitted = values.value.fitClock ? [`The clock offset is ${clockOffsetS?.toFixed(2)} s.`] : [];
    const done = `The truth has ${counted(targets, 'target')} in ${counted(frames, 'frame')}.`;
    notices.show([done, ...fitted, ...warnings].join(' '), warnings.length > 0 ? 'warning' : 'info');
    emit('close');
  } catch (cause) {
    failure.value = (cause as Error).message.replace(path, fileName(path));
  }
  isBusy.value = false;
}
</script>

<template>
  <FormDialog
    :title="`Import truth from ${fileName(path)}`"
    width="520px"
    action="Import"
    :is-ready="!!file && !!recording && !isBusy"
    @submit="accept"
    @close="emit('close')"
  >
    <p v-if="error ?? failure" class="warning" role="alert">{{ error ?? failure }}</p>
    <p v-if="!recording" class="warning">Import the recording first, and then its truth.</p>
    <template v-else-if="file">
      <p class="muted">
        It lists {{ counted(file.targets, 'target') }} in {{ counted(file.rows, 'row')
        }}{{ file.dates ? `, from ${file.dates}` : '' }}.
      </p>
      <div class="field">
        Recording
        <RecordingSelect label="Recording" :items="candidates" :current-id="recording" @choose="recording = $event" />
      </div>
      <label v-if="file.needsSite" class="field">
        Radar's latitude, longitude, height (m)
        <input v-model="site" required placeholder="52.1, 4.3, 25" pattern="\s*(-?[\d.]+[\s,;]+){2}-?[\d.]+\s*" />
      </label>
      <OperationFields
        v-model="values"
        operation="truth import"
        :omit="omitted"
        :defaults="{ start: 'YYYY-MM-DD hh:mm:ss (UTC)' }"
      />
    </template>
  </FormDialog>
</template>
