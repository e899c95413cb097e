<script setup lang="ts">
import RecordingSelect from '@renderer/components/RecordingSelect.vue';
import { useNavigation } from '@renderer/stores/navigation';
import { computed, watchEffect } from 'vue';

const { isForAny } = defineProps<{ isForAny?: boolean }>();
const recording = defineModel<number | string>();
const navigation = useNavigation();
const pulsed = computed(() => navigation.recordings?.filter(({ kind }) => kind === 'pulsed') ?? []);
const NONE = 0;
const choices = computed(() => [{ id: NONE, name: isForAny ? 'Any radar' : 'Reference radar' }, ...pulsed.value]);

// The choice outlasts this form, and its recording may have been removed meanwhile.
watchEffect(() => {
  if (!pulsed.value.some(({ id }) => id === recording.value)) recording.value = undefined;
});
</script>

<template>
  <div class="field" title="The radar of a recording, or the simulated one that the RD-Transformer was published with">
    Radar
    <RecordingSelect
      label="Radar"
      :items="choices"
      :current-id="Number(recording ?? NONE)"
      @choose="recording = $event === NONE ? undefined : $event"
    />
  </div>
</template>
