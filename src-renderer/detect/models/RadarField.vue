<script setup lang="ts">
import { useNavigation } from '@renderer/stores/navigation';
import { computed } from 'vue';

const recording = defineModel<number | undefined>({ required: true });
const navigation = useNavigation();
const pulsed = computed(() => navigation.recordings?.filter(({ kind }) => kind === 'pulsed') ?? []);
</script>

<template>
  <label class="field" title="Table 1 of the paper, or that of a recording">
    Radar
    <select v-model="recording">
      <option :value="undefined">Table 1</option>
      <option v-for="{ id, name } in pulsed" :key="id" :value="id">{{ name }}</option>
    </select>
  </label>
</template>

<style scoped>
.field {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
  align-items: center;
  gap: 8px;
}
</style>
