<script setup lang="ts">
import { Ruler, Trash2 } from '@lucide/vue';
import { planeOf } from '@main/domain/augmentation/crop';
import { attributesOf } from '@main/domain/labels/attributes';
import { footprintOf } from '@main/domain/labels/footprint';
import { boxOf } from '@main/domain/labels/label';
import { useQuery } from '@renderer/backend/use-query';
import ActionKey from '@renderer/components/ActionKey.vue';
import AuthorNote from '@renderer/components/AuthorNote.vue';
import ClassChip from '@renderer/components/ClassChip.vue';
import { measure } from '@renderer/components/format';
import PlaneThumbnail from '@renderer/components/maps/PlaneThumbnail.vue';
import { useActions } from '@renderer/stores/actions';
import { computed, ref, watch } from 'vue';
import AttributeButtons from '../AttributeButtons.vue';
import { useEdits } from '../edits';
import { useFrame } from '../frame';
import { ORIGINS } from '../origins';
import { useSelection } from '../selection';
import { useTracks } from '../tracks/tracks';
import BoxDialog from './BoxDialog.vue';
import { dimensionsOf } from './dimensions';

const PLANE_NAMES = ['Range-Doppler', 'Range-azimuth'];

const [frame, selection, edits] = [useFrame(), useSelection(), useEdits()];
const tracks = useTracks();
const { data: stored } = useQuery('label crop', () => selection.item?.label && { label: selection.item.label.id });
const { data: preview } = useQuery(
  'frame crop',
  () => selection.draft && { ...frame.place, ...boxOf(selection.draft.box) },
  { followsEdits: false },
);
const crop = computed(() => (selection.draft ? (preview.value ?? stored.value) : (stored.value ?? preview.value)));

const dimensions = computed(() => (frame.view ? dimensionsOf(frame.view.rangeDoppler) : []));
const footprint = computed(() => selection.label && footprintOf(selection.label));

const isTyping = ref(false);
// The numbers belong to one frame, and playback may go on behind the dialog.
watch([() => frame.place.frame, () => !selection.item], () => (isTyping.value = false));
useActions([
  {
    id: 'label.box',
    menu: 'Label',
    label: 'Type the box…',
    keys: ['b'],
    isEnabled: () => selection.item !== undefined,
    run: () => (isTyping.value = true),
  },
]);
</script>

<template>
  <section aria-label="Selection">
    <template v-if="selection.item">
      <div class="row">
        <h3 class="spacer">{{ selection.item.label ? 'Label' : 'Not labelled yet' }}</h3>
        <span v-if="selection.item.label" class="note clipped">
          <span class="muted">{{ ORIGINS[selection.item.label.origin] }}, </span>
          <span v-if="selection.item.label.isConfirmed" class="good">confirmed</span>
          <span v-else class="warning">unconfirmed</span>
        </span>
        <button class="icon" aria-label="Type the box" title="Type the box's place and size" @click="isTyping = true">
          <Ruler :size="14" />
        </button>
        <button
          v-if="selection.item.label"
          class="icon"
          aria-label="Delete label"
          title="Delete this label"
          @click="edits.remove"
        >
          <Trash2 :size="14" />
        </button>
      </div>
      <div class="crop" role="group" :aria-label="selection.item.label ? 'Crop' : 'Crop preview'">
        <figure v-for="(name, index) in PLANE_NAMES" v-show="frame.hasDoppler || index > 0" :key="name">
          <PlaneThumbnail v-if="crop" :plane="planeOf(crop, index)" />
          <figcaption class="note muted">{{ name }}</figcaption>
        </figure>
      </div>
      <div class="measures">
        <template v-for="{ name, unit, centre, extent } in dimensions" :key="name">
          <span class="muted">{{ name }}</span>
          <span class="number">{{ measure(selection.item.box[centre], unit) }}</span>
          <span class="number muted">± {{ measure(selection.item.box[extent] / 2, unit) }}</span>
        </template>
        <template v-if="footprint">
          <span class="muted">Size</span>
          <span class="number">{{ footprint.lengthM.toFixed(1) }} × {{ footprint.widthM.toFixed(1) }} m</span>
          <span class="number muted" title="Heading">facing {{ Math.round(footprint.headingDeg) }}°</span>
        </template>
      </div>
      <AttributeButtons v-if="selection.item.label" :current="attributesOf(selection.item.label)" :apply="edits.mark" />
      <AuthorNote v-if="selection.item.label" :of="selection.item.label" />
      <BoxDialog v-if="isTyping" :box="selection.item.box" :dimensions="dimensions" @close="isTyping = false" />
      <p v-if="selection.item.isEmpty" class="warning">The radar detects nothing here.</p>
      <p v-if="(selection.item.candidates?.length ?? 0) > 1" class="muted">
        Match {{ selection.item.candidates!.indexOf(selection.item.box) + 1 }} of
        {{ selection.item.candidates!.length }}. <ActionKey of="label.next" /> shows the next.
      </p>
      <p v-if="!selection.item.label" class="muted">Press a class key to label it.</p>
    </template>
    <template v-else-if="tracks.selected">
      <h3>Not in this frame</h3>
      <p class="muted">
        The selected <ClassChip :of="tracks.selected.classId" /> has no box here, and <ActionKey of="track.keyframe" />
        adds one. A class key changes its whole track.
      </p>
    </template>
    <template v-else>
      <h3>Nothing selected</h3>
      <p class="muted">
        Click an object in any view, or drag a box around it on the picture. Then press its class key.
      </p>
    </template>
  </section>
</template>

<style scoped>
.icon {
  margin: -6px -5px;
}
h3.spacer {
  min-width: fit-content;
}
.note {
  font-size: 11px;
}
.crop {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 140px));
  justify-content: center;
  gap: 8px;
  text-align: center;
}
figure {
  aspect-ratio: 1 / 1.14;
}
canvas {
  width: 100%;
  margin-bottom: 2px;
}
.measures {
  display: grid;
  grid-template-columns: 1fr auto auto;
  gap: 2px 10px;
  user-select: text;
}
</style>
