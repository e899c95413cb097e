<script setup lang="ts">
import ClassChip from '@renderer/components/ClassChip.vue';
import { useClasses } from '@renderer/stores/classes';
import { reactive, watch } from 'vue';

/** The model holds the classes that a new dataset maps, each as FROM=TO. */
const choices = defineModel<string[]>({ required: true });
const classes = useClasses();
const targets = reactive(new Map<string, string>());

watch(targets, () => (choices.value = [...targets].flatMap(([from, to]) => (from === to ? [] : `${from}=${to}`))));
</script>

<template>
  <details>
    <summary>Map classes{{ choices.length > 0 ? ` (${choices.length} changed)` : '' }}</summary>
    <label v-for="{ id, name } in classes.all" :key="id" class="field">
      <ClassChip :of="id" />
      <select
        :value="targets.get(name) ?? name"
        @change="targets.set(name, ($event.target as HTMLSelectElement).value)"
      >
        <option v-for="other in classes.all" :key="other.id" :value="other.name">
          {{ other.id === id ? 'Keep' : `Count as ${other.name}` }}
        </option>
        <option value="">Leave out</option>
      </select>
    </label>
  </details>
</template>

<style scoped>
.field {
  margin-top: 6px;
}
</style>
