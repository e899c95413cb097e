<script setup lang="ts">
import { X } from '@lucide/vue';
import { call } from '@renderer/backend/call';
import { ref } from 'vue';

const { recordings } = defineProps<{ recordings: number[]; tags: string[] }>();
const typed = ref('');

async function add(): Promise<void> {
  const tags = typed.value.split(',').filter((tag) => tag.trim() !== '');
  typed.value = '';
  if (tags.length > 0) await call('recording set', { recordings, addTags: tags });
}
</script>

<template>
  <div class="tags">
    <span v-for="tag in tags" :key="tag" class="tag">
      <span class="clipped">{{ tag }}</span>
      <button
        class="icon"
        :title="`Remove the tag ${tag}`"
        @click="call('recording set', { recordings, removeTags: [tag] })"
      >
        <X :size="12" />
      </button>
    </span>
    <input v-model="typed" aria-label="Add a tag" placeholder="Add a tag" maxlength="60" @change="add" />
  </div>
</template>

<style scoped>
.tags {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
}
.tag {
  display: inline-flex;
  align-items: center;
  max-width: 100%;
  padding-left: 10px;
  border-radius: 14px;
  background: var(--selected);
}
input {
  flex: 1 0 90px;
  width: 90px;
}
</style>
