<script setup lang="ts">
import { Pencil } from '@lucide/vue';
import type { ObjectClass } from '@main/domain/classes';
import ActionKey from '@renderer/components/ActionKey.vue';
import ClassChip from '@renderer/components/ClassChip.vue';
import { useActions } from '@renderer/stores/actions';
import { useClasses } from '@renderer/stores/classes';
import { ref } from 'vue';
import { useSelection } from '../selection';
import { useTour } from '../tracks/tour';
import ClassEditor from './ClassEditor.vue';
import { useEdits } from './edits';

const [classes, selection, edits, tour] = [useClasses(), useSelection(), useEdits(), useTour()];

const isEditing = ref(false);

function apply(objectClass: ObjectClass): Promise<void> {
  return edits.inTurn(async () => {
    const added = await edits.classify(objectClass);
    if (added) await tour.named(added);
  });
}

useActions(() => [
  ...classes.all.map((objectClass, index) => ({
    id: `label.class.${objectClass.id}`,
    menu: 'Label',
    label: `Label as ${objectClass.name}`,
    keys: index < 9 ? [`Digit${index + 1}`] : [],
    run: () => apply(objectClass),
  })),
  { id: 'label.classes', menu: 'Label', label: 'Edit classes…', run: () => (isEditing.value = true) },
]);
</script>

<template>
  <section aria-label="Classes">
    <div class="row">
      <h3 class="spacer">Classes</h3>
      <button class="icon" aria-label="Edit classes" title="Add, rename or recolour classes" @click="isEditing = true">
        <Pencil :size="13" />
      </button>
    </div>
    <div class="classes">
      <button
        v-for="objectClass in classes.all"
        :key="objectClass.id"
        :aria-pressed="selection.item?.classId === objectClass.id"
        @click="apply(objectClass)"
      >
        <ClassChip :of="objectClass.id" class="spacer" />
        <ActionKey :of="`label.class.${objectClass.id}`" />
      </button>
    </div>
    <ClassEditor v-if="isEditing" @close="isEditing = false" />
  </section>
</template>

<style scoped>
.icon {
  margin: -6px;
}
.classes {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(118px, 1fr));
  gap: 5px;
}
.classes button {
  gap: 2px;
  padding: 0 4px 0 6px;
}
</style>
