<script setup lang="ts">
import { ENGINE_TITLES, type Finding } from '@main/domain/engines';
import { counted } from '@main/domain/wording';
import type { ResultOf } from '@main/operations';
import { inWindowWords } from '@main/protocol/window-words';
import { computed } from 'vue';

const { engines } = defineProps<{ engines: ResultOf<'engines show'>['engines']; threads: number }>();

const STATES: Record<Finding['state'], { text: string; tone: string }> = {
  works: { text: 'Works', tone: 'good' },
  failed: { text: 'Failed', tone: 'error' },
  untested: { text: 'Not tested', tone: '' },
  absent: { text: 'Not here', tone: 'muted' },
};

const usableFirst = computed(() =>
  engines.toSorted((a, b) => Number(a.state === 'absent') - Number(b.state === 'absent')),
);
</script>

<template>
  <table aria-label="Engines">
    <tbody>
      <tr v-for="{ engine, state, detail } in usableFirst" :key="engine">
        <td class="clipped">
          {{ ENGINE_TITLES[engine] }}{{ engine === 'cpu' ? `, ${counted(threads, 'thread')}` : '' }}
        </td>
        <td class="clipped" :class="STATES[state].tone">{{ STATES[state].text }}</td>
        <td class="muted detail">{{ inWindowWords(detail ?? '') }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.detail {
  width: 100%;
  overflow-wrap: anywhere;
  user-select: text;
}
</style>
