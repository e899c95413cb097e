<script setup lang="ts">
import type { RecordingKind } from '@main/domain/recording';
import { useNavigation } from '@renderer/stores/navigation';
import { computed, watchEffect } from 'vue';
import RecordingSelect from './RecordingSelect.vue';

/** Chooses the current recording among those of some kinds, and moves to one of them when it is of another. */
const { kinds } = defineProps<{ kinds: RecordingKind[] }>();
const navigation = useNavigation();
const offered = computed(() => navigation.recordings?.filter(({ kind }) => kinds.includes(kind)) ?? []);

function choose(recordingId: number): void {
  navigation.go(navigation.workspace, { recordingId });
}

watchEffect(() => {
  // An id above all listed ones was only just imported, and the list is about to catch up.
  const isArriving = navigation.recordings?.every(({ id }) => id < (navigation.recordingId ?? 0));
  const isOffered = offered.value.some(({ id }) => id === navigation.recordingId);
  if (!isArriving && !isOffered && offered.value.length > 0) choose(offered.value[0].id);
});
</script>

<template>
  <RecordingSelect
    class="current"
    v-if="offered.length > 0"
    label="Recording"
    :items="offered"
    :current-id="navigation.recordingId"
    @choose="choose"
  />
</template>

<style scoped>
.current {
  flex: 0 1 190px;
  font-weight: 600;
}
</style>
