<script setup lang="ts">
import type { ObjectClass } from '@main/domain/labels/classes';
import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import FormDialog from '@renderer/components/FormDialog.vue';
import { useClasses } from '@renderer/stores/classes';
import { computed, ref } from 'vue';

const { of } = defineProps<{ of: ObjectClass }>();
const emit = defineEmits<{ close: [] }>();
const classes = useClasses();
const { data } = useQuery('class show', () => ({ class: of.name }), { followsEdits: false });
const others = computed(() => classes.all.filter(({ id }) => id !== of.id));
/** Null deletes its labels. */
const heir = ref<string | null>();
const isDeletion = computed(() => heir.value === null || (heir.value === undefined && data.value?.labels === 0));

async function remove(): Promise<void> {
  emit('close');
  await (heir.value
    ? call('class merge', { class: of.name, into: heir.value })
    : call('class remove', { class: of.name, yes: true }));
}
</script>

<template>
  <FormDialog
    :title="`Merge or delete ${of.name}`"
    :action="isDeletion ? 'Delete' : 'Merge'"
    :is-ready="isDeletion || !!heir"
    @submit="remove"
    @close="emit('close')"
  >
    <label class="field">
      Its {{ counted(data?.labels ?? 0, 'label') }}
      <select v-model="heir" autofocus>
        <option :value="undefined" disabled>Choose</option>
        <option v-for="{ id, name } in others" :key="id" :value="name">Become {{ name }}</option>
        <option :value="null">Are deleted</option>
      </select>
    </label>
    <p class="muted">The other classes keep their numbers, and datasets stay as they are. Undo brings it back.</p>
  </FormDialog>
</template>
