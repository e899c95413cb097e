<script setup lang="ts">
import { useQuery } from '@renderer/backend/use-query';

const { datasetId } = defineProps<{ datasetId: number }>();
const { data } = useQuery('dataset advice', () => ({ dataset: datasetId }));
</script>

<template>
  <p v-if="data?.advice" role="status" :class="data.advice.isHarmful ? 'warning' : 'muted'">{{ data.advice.text }}</p>
</template>
