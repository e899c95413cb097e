<script setup lang="ts">
import { call } from '@renderer/backend/call';
import ActionKey from '@renderer/components/ActionKey.vue';
import ClassChip from '@renderer/components/ClassChip.vue';
import { counted } from '@renderer/components/format';
import ResizablePanes from '@renderer/components/ResizablePanes.vue';
import { useActions, type Action } from '@renderer/stores/actions';
import { useClasses } from '@renderer/stores/classes';
import { useNavigation } from '@renderer/stores/navigation';
import { useNotices } from '@renderer/stores/notices';
import { computed, nextTick } from 'vue';
import { useLabelScreen } from '../screens';
import { useSelection } from '../selection';
import CropDetails from './CropDetails.vue';
import GalleryGrid from './GalleryGrid.vue';
import type { CropList } from './use-crop-list';
import { useCrops, type ShownCrop } from './use-crops';

/** A list of crops with what can be done to them. Every decision moves on to the next crop. */
const { list } = defineProps<{ list: CropList }>();
const [classes, navigation, notices] = [useClasses(), useNavigation(), useNotices()];
const [screen, selection] = [useLabelScreen(), useSelection()];

// The next one is fetched ahead, so that the inspector changes with the key.
const nearby = useCrops(() => [...list.keys.value.subarray(list.position.value, list.position.value + 2)]);
const current = computed<ShownCrop | undefined>((last) => {
  const key = list.keys.value.at(list.position.value);
  return key === undefined ? undefined : (nearby.get(key) ?? last);
});

async function decide(edit: (crops: number[]) => Promise<{ crops: number }>, done: string): Promise<void> {
  const crops = [...list.selected.value];
  if (crops.length === 0) return;
  list.advance();
  const changed = (await edit(crops)).crops;
  if (crops.length > 1) notices.show(`${done} ${counted(changed, 'crop')}.`);
}

async function showFrame(): Promise<void> {
  const [crop] = (await call('crop show', { crops: [list.keys.value[list.position.value]] })).crops;
  if (!crop?.labelId) return notices.show('This crop was imported by itself, so it has no frame.');
  navigation.go('label', { recordingId: crop.recordingId, frame: crop.frame });
  screen.name = 'Frames';
  // Another recording clears the selection first.
  await nextTick();
  selection.select();
  selection.chosen = { id: crop.labelId };
}

const inMenu = (action: Omit<Action, 'menu'>): Action => ({
  ...action,
  menu: 'Label',
  isEnabled: () => list.selected.value.size > 0,
});
const classActions = computed(() =>
  classes.all.map(({ id, name }, index) =>
    inMenu({
      id: `label.class.${id}`,
      label: `Label as ${name}`,
      keys: index < 9 ? [`Digit${index + 1}`] : [],
      run: () => decide((crops) => call('crop relabel', { crops, class: name }), 'Relabelled'),
    }),
  ),
);
const otherActions = [
  {
    id: 'gallery.accept',
    label: 'Accept',
    keys: ['Enter'],
    run: () => decide((crops) => call('crop accept', { crops }), 'Accepted'),
  },
  {
    id: 'gallery.delete',
    label: 'Delete',
    keys: ['Delete', 'Backspace'],
    run: () => decide((crops) => call('crop remove', { crops }), 'Deleted'),
  },
  { id: 'gallery.frame', label: 'Show frame', keys: ['g'], run: showFrame },
].map(inMenu);
useActions(() => [...classActions.value, ...otherActions]);
</script>

<template>
  <ResizablePanes id="gallery" :sizes="{ crops: 68, inspector: 32 }">
    <template #crops>
      <div class="crops">
        <div class="bar"><slot name="bar" /></div>
        <GalleryGrid v-if="list.keys.value.length > 0" :list="list" @open="showFrame" />
        <slot v-else-if="list.answer.value" name="empty" />
      </div>
    </template>
    <template #inspector>
      <aside class="inspector" aria-label="Inspector">
        <section aria-label="Selection">
          <h3>
            {{ list.selected.value.size.toLocaleString('en') }} of
            {{ counted(list.keys.value.length, 'crop') }} selected
          </h3>
          <fieldset :disabled="list.selected.value.size === 0">
            <button v-for="({ id, run }, index) in classActions" :key="id" @click="run">
              <ClassChip :of="classes.all[index].id" class="spacer" /><ActionKey :of="id" />
            </button>
          </fieldset>
          <fieldset :disabled="list.selected.value.size === 0">
            <button v-for="{ id, label, run } in otherActions" :key="id" @click="run">
              <span class="spacer">{{ label }}</span><ActionKey :of="id" />
            </button>
          </fieldset>
        </section>
        <CropDetails v-if="current" :crop="current" />
      </aside>
    </template>
  </ResizablePanes>
</template>

<style scoped>
.crops {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
}
.bar {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px 8px;
  padding: 8px 12px;
}
fieldset {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(136px, 1fr));
  gap: 5px;
  margin: 0;
  padding: 0;
  border: none;
  opacity: 1;
}
fieldset button {
  gap: 2px;
  padding: 0 6px 0 8px;
  text-align: left;
}
</style>
