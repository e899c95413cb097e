<script setup lang="ts">
import { Layers } from '@lucide/vue';
import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import EmptyState from '@renderer/components/EmptyState.vue';
import RemoveButton from '@renderer/components/RemoveButton.vue';
import { sum } from 'd3-array';
import { computed, ref, watch } from 'vue';
import FramePreview from './FramePreview.vue';
import { useDataset } from './store';

const dataset = useDataset();
/** Each with the position of its first frame among them all. */
const sets = computed(() =>
  (dataset.current?.frameSets ?? []).map((set, index, all) => ({
    ...set,
    first: sum(all.slice(0, index), ({ frames }) => frames),
  })),
);
const position = ref(0);
const shown = computed(() => sets.value.findLast(({ first }) => first <= position.value));
watch(
  () => sets.value.length,
  () => (position.value = sets.value.at(-1)?.first ?? 0),
  { immediate: true },
);
</script>

<template>
  <FramePreview
    v-if="dataset.id && shown"
    v-model="position"
    class="frames"
    :dataset-id="dataset.id"
    :count="dataset.frameCount"
  >
    <select
      :value="shown.first"
      aria-label="Set of frames"
      @change="position = Number(($event.target as HTMLSelectElement).value)"
    >
      <option v-for="set in sets" :key="set.id" :value="set.first">
        {{ set.generator }}, seed {{ set.seed }}: {{ counted(set.frames, 'frame') }}
      </option>
    </select>
    <RemoveButton name="this set" :remove="() => call('synthetic remove', { set: shown!.id })">
      Its frames leave the dataset.
    </RemoveButton>
  </FramePreview>
  <EmptyState v-else title="No augmented frames yet" :icon="Layers">
    To train a detector, add training frames with more objects in them. They are exported in the training split only.
  </EmptyState>
</template>

<style scoped>
.frames {
  height: 100%;
}
select {
  max-width: 260px;
  text-overflow: ellipsis;
}
</style>
