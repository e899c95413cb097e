<script setup lang="ts">
import { Pencil } from '@lucide/vue';
import type { ObjectClass } from '@main/domain/labels/classes';
import { useActions } from '@renderer/stores/actions';
import { ref } from 'vue';
import ClassButtons from '../ClassButtons.vue';
import { useEdits } from '../edits';
import { useSelection } from '../selection';
import { useTour } from '../tracks/tour';
import ClassEditor from './ClassEditor.vue';

const [selection, edits, tour] = [useSelection(), useEdits(), useTour()];
const isEditing = ref(false);

function apply(objectClass: ObjectClass): Promise<void> {
  return edits.inTurn(async () => {
    const added = await edits.classify(objectClass);
    if (added) await tour.named(added);
  });
}

useActions([{ id: 'label.classes', menu: 'Label', label: 'Edit classes…', run: () => (isEditing.value = true) }]);
</script>

<template>
  <section aria-label="Classes">
    <div class="row">
      <h3 class="spacer">Classes</h3>
      <button
        class="icon"
        aria-label="Edit classes"
        title="Add, rename, merge or delete classes"
        @click="isEditing = true"
      >
        <Pencil :size="13" />
      </button>
    </div>
    <ClassButtons :apply="apply" :current-id="selection.item?.classId" />
    <ClassEditor v-if="isEditing" @close="isEditing = false" />
  </section>
</template>

<style scoped>
.icon {
  margin: -6px;
}
</style>
