<script setup lang="ts">
import type { Ends } from './spans';

defineProps<{ label: string }>();
const ends = defineModel<Ends>({ required: true });

function read(end: 0 | 1, event: Event): void {
  const { valueAsNumber } = event.target as HTMLInputElement;
  ends.value = ends.value.with(end, Number.isNaN(valueAsNumber) ? undefined : valueAsNumber) as Ends;
}
</script>

<template>
  <div class="row span">
    <span class="muted spacer">{{ label }}</span>
    <input
      type="number"
      step="any"
      placeholder="from"
      :aria-label="`${label} from`"
      :value="ends[0]"
      @change="read(0, $event)"
    />
    <input
      type="number"
      step="any"
      placeholder="to"
      :aria-label="`${label} to`"
      :value="ends[1]"
      @change="read(1, $event)"
    />
  </div>
</template>

<style scoped>
.span {
  gap: 4px;
}
.spacer {
  flex: 1 0 auto;
}
input {
  width: var(--span-width, 90px);
}
input::-webkit-inner-spin-button {
  display: none;
}
</style>
