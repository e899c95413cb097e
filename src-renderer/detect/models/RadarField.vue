<script setup lang="ts">
import type { Field } from '@main/domain/field';
import FormField from '@renderer/components/FormField.vue';
import { useNavigation } from '@renderer/stores/navigation';
import { computed } from 'vue';

const FIELD: Field = {
  key: 'recording',
  flag: 'recording',
  type: 'integer',
  isList: false,
  isRequired: false,
  title: 'Radar',
  description: 'Table 1 of the paper, or that of a recording',
};

const recording = defineModel<number | undefined>({ required: true });
const navigation = useNavigation();
const pulsed = computed(() => navigation.recordings?.filter(({ kind }) => kind === 'pulsed') ?? []);
</script>

<template>
  <FormField v-slot="{ id }" :field="FIELD">
    <select :id="id" v-model="recording">
      <option :value="undefined">Table 1</option>
      <option v-for="each in pulsed" :key="each.id" :value="each.id">{{ each.name }}</option>
    </select>
  </FormField>
</template>
