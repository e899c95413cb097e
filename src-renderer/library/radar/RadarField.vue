<script setup lang="ts">
import type { Field } from '@main/protocol/field';
import FormField from '@renderer/components/FormField.vue';
import { computed } from 'vue';
import { convert, inUsualUnits, USUAL_DATA_TYPES } from './radar-form';

/** One field of a radar file, in the unit that people use for it. A list is typed with spaces; "-" leaves a gap. */
const { field } = defineProps<{ field: Field }>();
const value = defineModel<unknown>();

const usual = computed(() => convert(field.key, value.value, -1));
/** One interval, or one for each CPI in turn. */
const mayBeList = field.key === 'priS';
const isList = computed(() => mayBeList || field.isList || Array.isArray(value.value));
const listText = computed(() =>
  (usual.value === undefined ? undefined : [usual.value].flat())?.map((item) => item ?? '-').join(' '),
);

function readList(event: Event): void {
  const items = (event.target as HTMLInputElement).value.match(/[^\s,;]+/g) ?? undefined;
  const numbers = items?.map((item) => (item === '-' ? null : Number(item)));
  value.value = convert(field.key, mayBeList && numbers?.length === 1 ? numbers[0] : numbers, 1);
}
</script>

<template>
  <FormField
    v-if="isList"
    :field="{ ...inUsualUnits(field), type: 'text', description: 'Numbers with spaces between them' }"
    :model-value="listText"
    @change="readList"
    @input="mayBeList && readList($event)"
  />
  <FormField
    v-else-if="field.type === 'boolean'"
    :field="{ ...field, type: 'text', choices: ['Yes', 'No'] }"
    :model-value="value === undefined ? undefined : value ? 'Yes' : 'No'"
    @update:model-value="value = $event === undefined ? undefined : $event === 'Yes'"
  />
  <FormField
    v-else-if="field.key === 'dataType'"
    v-model="value"
    :field="{ ...field, choices: [...new Set([...USUAL_DATA_TYPES, String(value ?? USUAL_DATA_TYPES[0])])] }"
    title="How each sample is stored. Leave it automatic for a TI DCA1000 capture."
  />
  <FormField
    v-else
    :field="inUsualUnits(field)"
    :model-value="usual"
    @update:model-value="value = convert(field.key, $event, 1)"
  />
</template>
