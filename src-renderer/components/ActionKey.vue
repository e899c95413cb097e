<script setup lang="ts">
import { keyName, useActionStore } from '@renderer/stores/actions';
import { computed } from 'vue';

/** An action's key, as the user has bound it. */
const { of } = defineProps<{ of: string }>();
const actions = useActionStore();
const keys = computed(() => actions.all.find(({ id }) => id === of)?.keys[0]);
</script>

<template>
  <kbd v-if="keys">{{ keyName(keys) }}</kbd>
</template>
