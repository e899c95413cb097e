<script setup lang="ts">
import ActionKey from '@renderer/components/ActionKey.vue';
import { computed } from 'vue';
import { useSelection } from '../selection';
import { useTour } from './tour';

const [tour, selection] = [useTour(), useSelection()];
const toCome = computed(() => tour.left.filter(({ id }) => id > (tour.stop?.id ?? 0)).length);
</script>

<template>
  <section v-if="tour.stop" aria-label="What is this object?">
    <h2>What is this object?</h2>
    <p v-if="selection.draft?.box !== tour.stop.clearest" class="row muted">
      <span class="spacer">It waits in frame {{ tour.stop.clearest.frame }}.</span>
      <button @click="tour.visit(tour.stop)">Show it again</button>
    </p>
    <p v-else class="muted">
      A class key labels it in frames {{ tour.stop.firstFrame }} to {{ tour.stop.lastFrame }}.
      {{ toCome > 0 ? `Then ${toCome} more.` : 'It is the last.' }}
    </p>
    <div class="row">
      <button class="spacer" @click="tour.next">Skip <ActionKey of="tour.next" /></button>
      <button class="spacer" @click="tour.end">Stop <ActionKey of="label.deselect" /></button>
    </div>
  </section>
</template>

<style scoped>
p {
  min-height: 2lh;
}
section {
  background: var(--selected);
}
</style>
