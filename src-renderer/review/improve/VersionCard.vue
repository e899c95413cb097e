<script setup lang="ts">
import type { Improvement } from '@main/domain/detection/improvement';
import { pfaText } from '@main/domain/detection/run';
import { measuredPfaText, type OperatingPoint } from '@main/domain/detection/run-statistics';
import { counted, percent } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import { useRuns } from '@renderer/detect/use-runs';
import { useNavigation } from '@renderer/stores/navigation';
import { computed } from 'vue';

const { id, improvement } = defineProps<{ id: number; name: string; isDefault: boolean; improvement: Improvement }>();
const [navigation, runs] = [useNavigation(), useRuns()];

const ROWS: Record<string, (point: OperatingPoint) => string | number> = {
  'Requested Pfa': ({ pfa }) => pfaText(pfa),
  'False alarms': ({ falseAlarms }) => falseAlarms,
  'Measured Pfa': measuredPfaText,
  ...(improvement.knownTargets > 0 && { Pd: ({ pd }) => (pd === undefined ? 'unknown' : percent(pd, 1)) }),
  'Unreviewed or unsure': ({ undecided }) => undecided,
};
const columns = computed((): Record<string, OperatingPoint> => {
  const { before, after, raised } = improvement;
  return { Before: before, After: after, ...(raised && { 'Only a higher threshold': raised }) };
});
const source = computed(() =>
  counted(improvement.learntFrom, improvement.method === 'recalibrate' ? 'target-free CPI' : 'reviewed false alarm'),
);

async function runIt(): Promise<void> {
  runs.reset();
  navigation.go('detect');
  const { recordingId, before } = improvement;
  await call('detect', {
    recordings: [recordingId],
    detector: 'rd-transformer',
    model: id,
    pfa: before.pfa,
    list: false,
  });
}
</script>

<template>
  <article class="column" :aria-label="name">
    <h2>{{ name }}</h2>
    <p class="muted">
      Made from {{ source }}. Measured on the held-back frames {{ improvement.heldBack.firstFrame }} to
      {{ improvement.heldBack.lastFrame }}, which hold {{ counted(improvement.knownTargets, 'known target') }}.
    </p>
    <template v-if="improvement.gate">
      <p :class="improvement.before.pfa < improvement.gate.lowestMeasuredPfa ? 'warning' : 'muted'">
        That much data supports a Pfa down to {{ pfaText(improvement.gate.lowestMeasuredPfa) }}. Lower ones are rough.
      </p>
      <p class="muted">
        At {{ pfaText(improvement.before.pfa) }} it is as strict with targets as the earlier model is at
        {{ pfaText(improvement.gate.formerPfa) }}.
      </p>
    </template>
    <table>
      <thead>
        <tr>
          <th />
          <th v-for="(_, title) in columns" :key="title" class="number">{{ title }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(textOf, row) in ROWS" :key="row">
          <th>{{ row }}</th>
          <td v-for="(point, title) in columns" :key="title" class="number">{{ textOf(point) }}</td>
        </tr>
      </tbody>
    </table>
    <div class="row">
      <button @click="runIt">Run it on this recording</button>
      <button :disabled="isDefault" @click="call('transformer use', { model: id })">
        {{ isDefault ? 'It is the default for this radar' : 'Make it the default for this radar' }}
      </button>
    </div>
  </article>
</template>

<style scoped>
article {
  max-width: 820px;
  padding: 14px 16px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--surface);
  overflow-wrap: anywhere;
}
td {
  white-space: pre-line;
}
</style>
