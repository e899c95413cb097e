<script setup lang="ts">
import { valueAt } from '@main/domain/axis';
import { projectBox } from '@main/domain/camera/boxes';
import type { Place } from '@main/domain/place';
import type { MapPoint } from '@main/plot/geometry';
import type { Mark } from '@main/plot/marks';
import { toMapBox } from '@main/plot/picture';
import { topView } from '@main/domain/top-view';
import type { ResultOf } from '@main/operations';
import { call } from '@renderer/backend/call';
import CameraView from '@renderer/components/camera/CameraView.vue';
import HeatMap from '@renderer/components/maps/HeatMap.vue';
import ResizablePanes from '@renderer/components/ResizablePanes.vue';
import { useCameraImage } from '@renderer/components/camera/use-camera-image';
import { useActions } from '@renderer/stores/actions';
import { computed, shallowRef, watch } from 'vue';
import { useDisplay } from '../display';
import { useFrame } from '../frame';
import { TOP_VIEW } from '../projections';
import GridOverlay from './GridOverlay.vue';

/** A click in each view, in either order, makes a pair. */
const { report } = defineProps<{ report: ResultOf<'calibration show'> }>();
const [frame, display] = [useFrame(), useDisplay()];
const { photo, isCurrent, absence } = useCameraImage(() => frame.view && frame.place);

const COLOURS = { object: '#f2f5f9', pair: '#f0e442', waiting: '#ff6f91' };
const LARGEST_SNAPPED_M = 2;
type ObjectMark = Mark & { place?: Place };

const foot = shallowRef<MapPoint>();
const place = shallowRef<Place>();
const forget = (): void => (foot.value = place.value = undefined);
watch(() => [frame.place.recording, frame.place.frame].join(), forget);
useActions([
  { id: 'calibration.forget', menu: 'Label', label: 'Forget the clicked point', keys: ['Escape'], run: forget },
]);

async function pairUp(): Promise<void> {
  if (!foot.value || !place.value) return;
  const [{ x: xPx, y: yPx }, { rangeM, azimuthDeg }] = [foot.value, place.value];
  forget();
  await call('calibration pair', { ...frame.place, xPx, yPx, rangeM, azimuthDeg });
}

async function pickFoot(point: MapPoint): Promise<void> {
  if (isCurrent.value) foot.value = point;
  await pairUp();
}

/** A click on a small object takes the radar's own measurement of it. On a vehicle, the user picks the corner. */
async function pickPlace(point: MapPoint, mark?: ObjectMark): Promise<void> {
  const isSmall = mark?.place && Math.max(mark.width ?? 0, mark.height ?? 0) <= LARGEST_SNAPPED_M;
  place.value = isSmall ? mark.place : { azimuthDeg: 0, velocityMps: 0, ...TOP_VIEW.placeOf(point) };
  await pairUp();
}

const pairs = computed(() => report.pairs.filter((pair) => pair.frame === frame.place.frame));
const objects = computed(() => frame.view?.proposals ?? []);
const top = computed(() => frame.view && topView(frame.view.rangeAzimuth));
const farthestM = computed(() => (top.value ? valueAt(top.value.rows, top.value.rows.length) : 1));
const pairMark = (pair: number): Omit<Mark, 'x' | 'y'> => ({
  shape: 'circle',
  colour: COLOURS.pair,
  text: String(pair),
  isDecoration: true,
});
const waitingMarks = (point?: MapPoint): Mark[] =>
  point ? [{ ...point, shape: 'cross', colour: COLOURS.waiting, isSelected: true }] : [];

const photoMarks = computed((): Mark[] => [
  ...objects.value.flatMap((object): Mark[] => {
    const box = projectBox(report.calibration, object);
    return box ? [{ ...toMapBox(box), shape: 'box', colour: COLOURS.object, isDashed: true }] : [];
  }),
  ...pairs.value.map(({ pair, xPx, yPx }) => ({ ...pairMark(pair), x: xPx, y: yPx })),
  ...waitingMarks(foot.value),
]);
const misses = computed(() =>
  pairs.value.map((pair) => [pair, pair.projected ?? pair].map(({ xPx, yPx }) => ({ x: xPx, y: yPx }))),
);
const mapMarks = computed((): ObjectMark[] => {
  const plane = top.value;
  if (!plane) return [];
  const look = { shape: 'box', colour: COLOURS.object, isDashed: true } as const;
  return [
    ...objects.value.map((box) => ({ ...TOP_VIEW.pointOf(box, plane), ...TOP_VIEW.sizeOf(box), ...look, place: box })),
    ...pairs.value.map((pair) => ({ ...pairMark(pair.pair), ...TOP_VIEW.pointOf({ ...pair, velocityMps: 0 }, plane) })),
    ...waitingMarks(place.value && TOP_VIEW.pointOf(place.value, plane)),
  ];
});
</script>

<template>
  <ResizablePanes id="calibration-views" :sizes="{ camera: 58, top: 42 }" is-stacked>
    <template #camera>
      <CameraView v-bind="{ photo, absence }" :marks="photoMarks" @pick="pickFoot">
        <template #header>
          <span v-if="!foot" :class="place ? 'warning' : 'muted'" role="status">
            {{ place ? 'Now click where that object meets the ground' : 'Click where an object meets the ground' }}
          </span>
        </template>
        <template #default="{ geometry }">
          <GridOverlay v-bind="{ geometry, farthestM, misses }" :camera="report.calibration" />
        </template>
      </CameraView>
    </template>
    <template #top>
      <HeatMap
        v-if="top"
        title="Top view"
        :plane="top"
        :marks="mapMarks"
        :aspect="top.columns.length / top.rows.length"
        :levels="display.levelsOf(top)"
        @pick="pickPlace"
      >
        <template #header
          ><span v-if="foot" class="warning" role="status">Now click the same object here</span></template
        >
      </HeatMap>
      <p v-else-if="frame.error" class="error">{{ frame.error }}</p>
    </template>
  </ResizablePanes>
</template>
