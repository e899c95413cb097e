<script setup lang="ts">
import type { Authorship } from '@main/domain/campaign/work';
import { signature } from './format';

defineProps<{ of: Authorship & { id: number } }>();
</script>

<template>
  <div v-if="of.madeBy || of.changedBy" class="muted authors">
    <p v-if="of.madeBy" class="clipped">Made by {{ signature(of.madeBy, of.madeAt) }}</p>
    <p v-if="of.changedBy" class="clipped">Changed by {{ signature(of.changedBy, of.changedAt) }}</p>
  </div>
</template>

<style scoped>
.authors {
  font-size: 11px;
}
</style>
