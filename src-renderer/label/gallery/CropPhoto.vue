<script setup lang="ts">
import { clamp } from '@main/domain/axis';
import { roughCalibration } from '@main/domain/camera';
import { projectBox } from '@main/domain/camera-boxes';
import type { Label } from '@main/domain/label';
import { WHOLE_MAP } from '@main/domain/plot/geometry';
import { toMapBox } from '@main/domain/plot/picture';
import { useQuery } from '@renderer/backend/use-query';
import CameraView from '@renderer/components/CameraView.vue';
import { useCameraImage } from '@renderer/library/use-camera-image';
import { computed, shallowRef, watch } from 'vue';
import { itemMark } from '../item-marks';

/** The label's box on its frame's picture, where there is one. */
const { label } = defineProps<{ label: Label }>();
const { bitmap, isCurrent } = useCameraImage(() => ({ recording: label.recordingId, frame: label.frame }));
const { data: details } = useQuery('recording show', () => ({ recording: label.recordingId }), { followsEdits: false });

const camera = computed(() => {
  if (!bitmap.value || !isCurrent.value || details.value?.id !== label.recordingId) return undefined;
  return details.value.calibration ?? roughCalibration(bitmap.value.width, bitmap.value.height);
});
const marks = computed(() => {
  const box = camera.value && (label.cameraBox ?? projectBox(camera.value, label, label.classId));
  return box ? [itemMark({ box: label, label, classId: label.classId, isSelected: true }, toMapBox(box))] : [];
});

/** The panel is small, so a distant object is enlarged, with enough around it to tell what it is. */
const ZOOM = { timesObject: 3, leastShare: 0.35 };
const viewport = shallowRef(WHOLE_MAP);
watch(marks, ([mark]) => {
  if (!camera.value) return;
  if (!mark) return void (viewport.value = WHOLE_MAP);
  const { widthPx, heightPx } = camera.value;
  const share = clamp(ZOOM.timesObject * Math.max(mark.width / widthPx, mark.height / heightPx), ZOOM.leastShare, 1);
  const [left, bottom] = [mark.x / widthPx, 1 - mark.y / heightPx].map((at) => clamp(at - share / 2, 0, 1 - share));
  viewport.value = { left, bottom, width: share, height: share };
});
</script>

<template>
  <CameraView v-if="bitmap" v-model:viewport="viewport" v-bind="{ bitmap, marks }" class="photo">
    <template #header
      ><span v-if="camera && marks.length === 0" class="warning">The object is outside the picture</span></template
    >
  </CameraView>
</template>

<style scoped>
.inspector > .photo {
  display: grid;
  gap: 0;
  padding: 0;
  aspect-ratio: 16 / 10.2;
}
</style>
