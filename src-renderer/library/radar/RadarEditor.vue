<script setup lang="ts">
import type { BoardName } from '@main/domain/boards';
import { useQuery } from '@renderer/backend/use-query';
import { computed } from 'vue';
import AxisOrder from './AxisOrder.vue';
import NamedRadars from './NamedRadars.vue';
import { blankRadar, inUsualUnits, RADAR_KINDS, type RadarKind } from './radar-form';
import RadarField from './RadarField.vue';
import type { RadarChoice } from './use-radar-choice';

const { choice, owner } = defineProps<{ choice: RadarChoice; owner?: string }>();
const { data: fieldsByKind } = useQuery('radar fields', () => ({}), { followsEdits: false });

/** These have controls of their own. */
const APART = ['kind', 'axes', 'variable'];

const form = computed(() => choice.shown && RADAR_KINDS[choice.shown.kind]);
/** A DCA1000 capture has the order of its layout. */
const isCapture = computed(() => choice.shown?.kind === 'fmcw' && !choice.shown.dataType && !choice.array);
const fields = computed(() => {
  const all = (choice.shown && fieldsByKind.value?.[choice.shown.kind]) ?? [];
  const isBare = (choice.array?.shape.length ?? 1) === 1;
  // A board that is in question stays in sight.
  const board = choice.shown?.transmitters || choice.shown?.board || isCapture.value ? ['board'] : [];
  // An array states its own sample type.
  const counts = isBare ? (form.value?.counts ?? []).filter((key) => key !== 'dataType' || !choice.array) : [];
  const mainKeys = [...board, ...counts, ...(form.value?.main ?? [])];
  return {
    main: mainKeys.flatMap((key) => all.filter((field) => field.key === key)),
    folded: all.filter(({ key }) => !mainKeys.includes(key) && !APART.includes(key)),
    faulty: all
      .filter(({ key }) => choice.faults.includes(key))
      .map((field) => inUsualUnits(field).title.toLowerCase()),
  };
});

function set(key: string, value: unknown): void {
  if (key === 'board' && !choice.isEdited && !owner) choice.chooseBoard(value as BoardName | undefined);
  else if (choice.shown) choice.edit({ ...choice.shown, [key]: value });
}

function setKind(event: Event): void {
  choice.edit(blankRadar((event.target as HTMLSelectElement).value as RadarKind, choice.array, choice.hints));
}
</script>

<template>
  <section class="editor" aria-label="Radar">
    <NamedRadars :choice="choice" />
    <p v-if="owner" class="muted">Of {{ owner }} alone, since these recordings have different radars.</p>
    <label class="kind">
      The data is
      <select :value="choice.shown?.kind ?? ''" @change="setKind">
        <option v-if="!choice.shown" value="">Choose</option>
        <option v-for="({ title }, kind) in RADAR_KINDS" :key="kind" :value="kind">{{ title }}</option>
      </select>
    </label>
    <template v-if="choice.shown && form">
      <AxisOrder
        v-if="!isCapture"
        :model-value="choice.shown.axes"
        :offered="form.axes"
        :shape="choice.array?.shape"
        @update:model-value="set('axes', $event)"
      />
      <component :is="group === 'main' ? 'div' : 'details'" v-for="group in ['main', 'folded'] as const" :key="group">
        <summary v-if="group === 'folded'">More parameters</summary>
        <RadarField
          v-for="field in fields[group]"
          :key="field.key"
          class="parameter"
          :field="field"
          :model-value="choice.shown[field.key]"
          @update:model-value="set(field.key, $event)"
        />
      </component>
      <p v-if="fields.faulty.length > 0" class="warning">Still needs a valid {{ fields.faulty.join(', ') }}.</p>
    </template>
  </section>
</template>

<style scoped>
.editor {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
}
.kind,
.editor .parameter {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 150px;
  align-items: center;
  margin-top: 4px;
}
</style>
