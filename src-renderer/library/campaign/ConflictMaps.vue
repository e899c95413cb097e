<script setup lang="ts">
import type { State } from '@main/domain/campaign/work';
import { projectBox } from '@main/domain/camera/boxes';
import { assumedCalibration } from '@main/domain/camera/projection';
import type { Plane } from '@main/domain/plane';
import type { ResultOf } from '@main/operations';
import type { Mark } from '@main/plot/marks';
import { toMapBox } from '@main/plot/picture';
import { useQuery } from '@renderer/backend/use-query';
import CameraView from '@renderer/components/camera/CameraView.vue';
import { useCameraImage } from '@renderer/components/camera/use-camera-image';
import HeatMap from '@renderer/components/maps/HeatMap.vue';
import { RANGE_AZIMUTH, RANGE_DOPPLER, type ShownBox } from '@renderer/label/projections';
import { useClasses } from '@renderer/stores/classes';
import { computed } from 'vue';

/** The conflict's frame as one side would have it. Where that side has deleted the thing, a cross marks its place. */
const { conflict, side } = defineProps<{
  conflict: ResultOf<'conflict list'>['conflicts'][number];
  side: 'mine' | 'theirs';
}>();
const classes = useClasses();
const NEUTRAL_COLOUR = '#f2f5f9';

const place = (): { recording: number; frame: number } => ({
  recording: conflict.recording,
  frame: conflict.frame ?? 0,
});
const { data, error } = useQuery('review maps', place, { followsEdits: false });
const { data: details } = useQuery('recording show', () => ({ recording: conflict.recording }), {
  followsEdits: false,
});
const { photo } = useCameraImage(place);
const isOfAzimuth = ({ columns }: Plane): boolean => columns.unit === '°';
const planes = computed(() => {
  const { main, second } = data.value ?? {};
  const all = [second && isOfAzimuth(second) ? second : undefined, main].filter((plane) => plane !== undefined);
  return photo.value ? all.slice(0, 1) : all;
});

const state = computed(() => conflict.sides[side].state);
const box = computed(() => {
  const shown: State = state.value ?? conflict.sides[side === 'mine' ? 'theirs' : 'mine'].state ?? {};
  return { azimuthDeg: 0, ...shown } as unknown as ShownBox;
});
const objectClass = computed(() => classes.find(String(state.value?.classId)));
const style = computed((): Pick<Mark, 'shape' | 'colour' | 'text' | 'isSelected'> => {
  if (!state.value) return { shape: 'cross', colour: NEUTRAL_COLOUR, text: 'deleted' };
  if (conflict.kind !== 'labels') return { shape: 'circle', colour: NEUTRAL_COLOUR };
  return {
    shape: 'box',
    colour: objectClass.value?.colour ?? NEUTRAL_COLOUR,
    text: String(state.value.classId),
    isSelected: true,
  };
});

function markOn(plane: Plane): Mark {
  const projection = isOfAzimuth(plane) ? RANGE_AZIMUTH : RANGE_DOPPLER;
  return {
    ...projection.pointOf(box.value, plane),
    ...(style.value.shape === 'box' && projection.sizeOf(box.value)),
    ...style.value,
  };
}

const photoMarks = computed((): Mark[] => {
  if (conflict.kind !== 'labels') return [];
  const camera = details.value?.calibration ?? assumedCalibration(photo.value);
  const drawn = state.value?.cameraBox;
  const seen = drawn ? JSON.parse(String(drawn)) : projectBox(camera, box.value, objectClass.value?.id);
  return seen ? [{ ...toMapBox(seen), ...style.value }] : [];
});
</script>

<template>
  <p v-if="error" class="error">{{ error }}</p>
  <div v-else class="across maps">
    <CameraView v-if="photo" :photo="photo" :marks="photoMarks" />
    <HeatMap
      v-for="plane in planes"
      :key="plane.columns.name"
      :title="`${plane.rows.name} and ${plane.columns.name.toLowerCase()}`"
      :plane="plane"
      :marks="[markOn(plane)]"
    />
  </div>
</template>

<style scoped>
.maps {
  height: min(480px, 100vh - 390px);
}
</style>
