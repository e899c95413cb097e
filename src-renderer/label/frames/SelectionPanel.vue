<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { planeOf } from '@main/domain/crop';
import { boxOf, type LabelOrigin } from '@main/domain/label';
import { useQuery } from '@renderer/backend/use-query';
import ActionKey from '@renderer/components/ActionKey.vue';
import ClassChip from '@renderer/components/ClassChip.vue';
import { measure } from '@renderer/components/format';
import PlaneThumbnail from '@renderer/components/PlaneThumbnail.vue';
import { computed } from 'vue';
import { useDisplay } from '../display';
import { useFrame } from '../frame';
import { useSelection } from '../selection';
import { useTracks } from '../tracks/tracks';
import { useEdits } from './edits';

const ORIGINS: Record<LabelOrigin, string> = {
  person: 'Placed',
  imported: 'Imported',
  interpolated: 'Interpolated',
  suggested: 'Suggested',
};
const PLANE_NAMES = ['Range-Doppler', 'Range-azimuth'];

const [frame, display, selection, edits] = [useFrame(), useDisplay(), useSelection(), useEdits()];
const tracks = useTracks();
const { data: stored } = useQuery('label crop', () => selection.item?.label && { label: selection.item.label.id });
const { data: preview } = useQuery(
  'frame crop',
  () => selection.draft && { ...frame.place, ...boxOf(selection.draft.box) },
  { followsEdits: false },
);
const crop = computed(() => (selection.draft ? (preview.value ?? stored.value) : (stored.value ?? preview.value)));

const facts = computed(() => {
  const { box } = selection.item ?? {};
  if (!box || !frame.view) return [];
  const { rows: range, columns: velocity } = frame.view.rangeDoppler;
  const spread = (name: string, centre: number, extent: number, unit: string): string[] => [
    name,
    measure(centre, unit),
    `± ${measure(extent / 2, unit)}`,
  ];
  return [
    spread('Range', box.rangeM, box.rangeExtentM, range.unit),
    spread('Azimuth', box.azimuthDeg, box.azimuthExtentDeg, '°'),
    ...(frame.hasDoppler ? [spread('Velocity', box.velocityMps, box.velocityExtentMps, velocity.unit)] : []),
  ];
});
</script>

<template>
  <section aria-label="Selection">
    <template v-if="selection.item">
      <div class="row">
        <h3 class="spacer">{{ selection.item.label ? 'Label' : 'Not labelled yet' }}</h3>
        <template v-if="selection.item.label">
          <span class="note">
            <span class="muted">{{ ORIGINS[selection.item.label.origin] }}, </span>
            <span v-if="selection.item.label.isConfirmed" class="good">confirmed</span>
            <span v-else class="warning">unconfirmed</span></span
          >
          <button class="icon" aria-label="Delete label" title="Delete this label" @click="edits.remove">
            <Trash2 :size="14" />
          </button>
        </template>
      </div>
      <div class="crop" role="group" :aria-label="selection.item.label ? 'Crop' : 'Crop preview'">
        <figure v-for="(name, index) in PLANE_NAMES" v-show="frame.hasDoppler || index > 0" :key="name">
          <PlaneThumbnail v-if="crop" :plane="planeOf(crop, index)" :colour-map="display.settings.colourMap" />
          <figcaption class="note muted">{{ name }}</figcaption>
        </figure>
      </div>
      <div class="measures">
        <template v-for="[name, centre, spread] in facts" :key="name">
          <span class="muted">{{ name }}</span>
          <span class="number">{{ centre }}</span>
          <span class="number muted">{{ spread }}</span>
        </template>
      </div>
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
  margin: -6px;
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
