<script setup lang="ts">
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import FormDialog from '@renderer/components/FormDialog.vue';
import { ref } from 'vue';

const emit = defineEmits<{ close: [] }>();
const { data: user } = useQuery('user show', () => ({}));
const name = ref('');

async function save(): Promise<void> {
  await call('user set', { name: name.value });
  emit('close');
}
</script>

<template>
  <FormDialog title="Your name" action="Save" :is-ready="name.trim() !== ''" @submit="save" @close="emit('close')">
    <p class="muted">
      Your labels, verdicts and comments in this library go under it from now on. Colleagues see it when they merge your
      work.
    </p>
    <input v-model="name" aria-label="Name" :placeholder="user?.name" maxlength="200" autofocus />
  </FormDialog>
</template>
