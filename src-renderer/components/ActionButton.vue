<script setup lang="ts">
import { isEnabled, useActionStore } from '@renderer/stores/actions';
import { computed } from 'vue';
import ActionKey from './ActionKey.vue';

/** A button that runs an action and teaches its key. */
const { of } = defineProps<{ of: string }>();
const actions = useActionStore();
const action = computed(() => actions.all.find(({ id }) => id === of));
</script>

<template>
  <button :title="action?.label" :disabled="action && !isEnabled(action)" @click="action?.run()">
    <span class="spacer clipped"><slot /></span><ActionKey :of="of" />
  </button>
</template>

<style scoped>
button {
  gap: 2px;
  padding: 0 6px 0 8px;
  text-align: left;
}
</style>
