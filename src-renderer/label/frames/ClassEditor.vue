<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import type { ObjectClass } from '@main/domain/labels/classes';
import { call } from '@renderer/backend/call';
import ModalDialog from '@renderer/components/ModalDialog.vue';
import { vSavedValue } from '@renderer/components/saved-value';
import { useClasses } from '@renderer/stores/classes';
import { ref, shallowRef } from 'vue';
import ClassRemoval from './ClassRemoval.vue';

const emit = defineEmits<{ close: [] }>();
const classes = useClasses();
const newName = ref('');
const removing = shallowRef<ObjectClass>();
const problem = ref<string>();

async function change(objectClass: ObjectClass, part: 'name' | 'colour', { target }: Event): Promise<void> {
  const input = target as HTMLInputElement;
  problem.value = undefined;
  try {
    await call('class edit', { class: objectClass.name, [part]: input.value.trim() || objectClass[part] });
    input.value ||= objectClass[part];
  } catch (error) {
    problem.value = (error as Error).message;
    input.value = objectClass[part];
  }
}

async function add(): Promise<void> {
  const known = classes.all;
  const { id, name } = await call('class add', { name: newName.value });
  problem.value = known.some((other) => other.id === id) ? `There is already a class "${name}".` : undefined;
  newName.value = '';
}
</script>

<template>
  <ModalDialog title="Classes" width="380px" @close="emit('close')">
    <div v-for="known in classes.all" :key="known.id" class="row">
      <input
        v-saved-value="known.colour"
        type="color"
        :aria-label="`Colour of ${known.name}`"
        @change="change(known, 'colour', $event)"
      />
      <input
        v-saved-value="known.name"
        class="spacer"
        maxlength="200"
        :aria-label="`Name of ${known.name}`"
        @change="change(known, 'name', $event)"
      />
      <button
        class="icon"
        :aria-label="`Merge or delete ${known.name}`"
        title="Merge or delete"
        :disabled="classes.all.length === 1"
        @click="removing = known"
      >
        <Trash2 :size="14" />
      </button>
    </div>
    <form class="row" @submit.prevent="add">
      <input
        v-model="newName"
        class="spacer"
        maxlength="200"
        placeholder="New class, such as cyclist"
        aria-label="New class"
        autofocus
      />
      <button :disabled="newName.trim() === ''">Add</button>
    </form>
    <p v-if="problem" class="error" role="alert">{{ problem }}</p>
    <p class="muted">A class keeps its number in exports when it is renamed.</p>
    <ClassRemoval v-if="removing" :of="removing" @close="removing = undefined" />
    <template #footer><button class="primary" @click="emit('close')">Done</button></template>
  </ModalDialog>
</template>

<style scoped>
.row input[type='color'] {
  width: 34px;
  padding: 1px 3px;
}
</style>
