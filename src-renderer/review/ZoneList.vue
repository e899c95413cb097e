<script setup lang="ts">
import { Plus, Trash2 } from '@lucide/vue';
import { call } from '@renderer/backend/call';
import type { Scene } from '@renderer/detect/use-runs';
import { useActions } from '@renderer/stores/actions';
import { ref } from 'vue';
import ZoneDialog from './ZoneDialog.vue';

defineProps<{ scene: Scene }>();
const isAdding = ref(false);

useActions([
  { id: 'zone.add', menu: 'Review', label: 'Exclude a zone', keys: ['z'], run: () => (isAdding.value = true) },
]);
</script>

<template>
  <section aria-label="Exclusion zones">
    <div class="row">
      <h3 class="spacer">Exclusion zones</h3>
      <button class="icon" aria-label="Exclude a zone" title="Exclude a zone" @click="isAdding = true">
        <Plus :size="15" />
      </button>
    </div>
    <div v-for="{ id, name } in scene.zones" :key="id" class="row">
      <span class="spacer clipped">{{ name }}</span>
      <button
        class="icon"
        :aria-label="`Remove ${name}`"
        title="Remove"
        @click="call('zone remove', { recording: scene.id, ids: [id] })"
      >
        <Trash2 :size="14" />
      </button>
    </div>
    <ZoneDialog v-if="isAdding" :scene="scene" @close="isAdding = false" />
  </section>
</template>
