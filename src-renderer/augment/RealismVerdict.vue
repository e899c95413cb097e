<script setup lang="ts">
import { realismVerdict, type Realism } from '@main/domain/augmentation/realism';
import { computed } from 'vue';

const { realism } = defineProps<{ realism: Realism }>();
const verdict = computed(() => realismVerdict(realism));
</script>

<template>
  <section class="column" aria-label="Real against generated">
    <h2 :class="verdict.isGood ? 'good' : 'warning'">{{ verdict.headline }}</h2>
    <p>{{ verdict.detail }}</p>
  </section>
</template>
