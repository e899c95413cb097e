<script setup lang="ts">
import { vSavedValue } from '@renderer/components/saved-value';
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
      v-saved-value="ends[0]"
      type="number"
      step="any"
      placeholder="from"
      :aria-label="`${label} from`"
      @change="read(0, $event)"
    />
    <input
      v-saved-value="ends[1]"
      type="number"
      step="any"
      placeholder="to"
      :aria-label="`${label} to`"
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
