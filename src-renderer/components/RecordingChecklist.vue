<script setup lang="ts" generic="Item extends { id: number; name: string }">
import { computed } from 'vue';
import { useRecordingSearch } from './use-recording-search';

/** Ticks some of many recordings. The slot adds a remark to a row. */
const { items } = defineProps<{ items: Item[] }>();
const ticked = defineModel<number[]>({ required: true });
const { text, found, shown, note } = useRecordingSearch(() => items);
const foundIds = computed(() => new Set(found.value.map(({ id }) => id)));
const isAllTicked = computed(() => foundIds.value.isSubsetOf(new Set(ticked.value)));

function tickAll(): void {
  const now = new Set(ticked.value);
  ticked.value = [...(isAllTicked.value ? now.difference(foundIds.value) : now.union(foundIds.value))];
}
</script>

<template>
  <div class="column checklist">
    <div v-if="items.length > 1" class="row">
      <input
        v-model="text"
        class="spacer"
        type="search"
        aria-label="Search recordings"
        placeholder="Search names, tags, folders"
        @keydown.enter.prevent.stop
      />
      <button type="button" :disabled="found.length === 0" @click="tickAll">
        {{ isAllTicked ? 'Untick all' : 'Tick all' }}
      </button>
    </div>
    <div class="column rows">
      <label v-for="item in shown" :key="item.id" class="row">
        <input v-model="ticked" type="checkbox" :value="item.id" />
        <span class="spacer clipped">{{ item.name }}</span>
        <slot :item="item" />
      </label>
      <p v-if="note" class="muted">{{ note }}</p>
    </div>
  </div>
</template>

<style scoped>
.checklist {
  flex: none;
}
.rows {
  gap: 4px;
  max-height: 180px;
  overflow-y: auto;
}
</style>
