<script setup lang="ts">
import { useMaximisable } from '@renderer/stores/panes';
import { useTemplateRef } from 'vue';

const { name } = defineProps<{ name: string }>();
useMaximisable(useTemplateRef('content'), () => name);
</script>

<template>
  <div ref="content" class="content"><slot /></div>
</template>

<style scoped>
.content {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
}
</style>
