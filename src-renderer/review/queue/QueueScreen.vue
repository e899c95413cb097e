<script setup lang="ts">
import { CheckCheck } from '@lucide/vue';
import type { Detection } from '@main/domain/detection/run';
import { useQuery } from '@renderer/backend/use-query';
import EmptyState from '@renderer/components/EmptyState.vue';
import ResizablePanes, { type PaneSizes } from '@renderer/components/ResizablePanes.vue';
import VirtualGrid from '@renderer/components/VirtualGrid.vue';
import DetectionMap from '@renderer/detect/DetectionMap.vue';
import DetectionPhoto from '@renderer/detect/DetectionPhoto.vue';
import { useOverlay } from '@renderer/detect/use-overlay';
import { useRuns, type ListedRun, type Scene } from '@renderer/detect/use-runs';
import { useNavigation } from '@renderer/stores/navigation';
import { computed, useTemplateRef, watch } from 'vue';
import CursorPanel from '../CursorPanel.vue';
import DetectionFacts from '../DetectionFacts.vue';
import QueueFilters from './QueueFilters.vue';
import QueueTile from './QueueTile.vue';
import TimeNeighbours from './TimeNeighbours.vue';
import { useQueue } from './use-queue';
import { useQueueFilter } from './use-queue-filter';
import VerdictPanel from '../VerdictPanel.vue';

const { scene, run, isGallery } = defineProps<{ scene: Scene; run: ListedRun; isGallery: boolean }>();
const [navigation, runs, filter] = [useNavigation(), useRuns(), useQueueFilter()];

const queue = useQueue(
  () => filter.request(scene, run),
  () => [run.state, run.isPreview, run.nextFrame > run.firstFrame, scene.zones, scene.stretches],
);
const { current, selected, lastPage, visible, isAllSelected } = queue;
const { data: maps, error } = useQuery(
  'review maps',
  () => (current.value && !isGallery ? { recording: scene.id, frame: current.value.frame } : undefined),
  { followsEdits: false },
);
const overlay = useOverlay(
  () => (filter.rival ? [run, filter.rival] : [run]),
  () =>
    current.value && {
      firstFrame: maps.value?.frame ?? current.value.frame,
      lastFrame: maps.value?.frame ?? current.value.frame,
    },
);
const sizes = computed((): PaneSizes =>
  isGallery ? { list: 'rest', details: '300px' } : { list: '250px', views: 'rest', details: '300px' },
);

// A new filter starts at the top, wherever the old list was scrolled to.
const grid = useTemplateRef('grid');
watch(
  () => current.value?.id,
  () => grid.value?.reveal(),
  { flush: 'post' },
);

// Detect then opens on the same detection.
watch(
  () => current.value?.id,
  (id) =>
    ([navigation.frame, runs.selectedId, runs.cursor] = [current.value?.frame ?? navigation.frame, id, undefined]),
);

function select({ id }: Detection): void {
  const position = queue.items.findIndex((item) => item.id === id);
  if (position >= 0) queue.moveTo(position);
}
</script>

<template>
  <div class="workspace">
    <QueueFilters :scene="scene" :run="run" :current-id="current?.id" />
    <ResizablePanes v-if="current" :id="isGallery ? 'review-gallery' : 'queue'" :key="String(isGallery)" :sizes="sizes">
      <template #list>
        <VirtualGrid
          ref="grid"
          label="Detections"
          menu="Queue"
          :count="queue.items.length"
          :position="queue.position.value"
          :tile-width-px="isGallery ? 116 : undefined"
          :tile-height-px="isGallery ? 150 : 52"
          :key-at="(position) => queue.items[position].id"
          :is-selected="(position) => isAllSelected || queue.selectedIds.value.has(queue.items[position].id)"
          @move="queue.moveTo"
          @select-all="queue.selectAll"
          @show="visible = $event"
        >
          <template #default="{ position }">
            <QueueTile :scene="scene" :found="queue.items[position]" :is-gallery="isGallery" />
          </template>
        </VirtualGrid>
      </template>
      <template #views>
        <EmptyState v-if="error" title="The map cannot be shown">{{ error }}</EmptyState>
        <div v-else-if="maps" class="views">
          <DetectionPhoto
            v-if="scene.hasCamera"
            :scene="scene"
            :frame="maps.frame"
            :detections="overlay.detections.value"
            @select="select"
          />
          <DetectionMap :plane="maps.main" :frame="maps.frame" :marks="overlay.marksOn(maps.main)" @select="select" />
        </div>
      </template>
      <template #details>
        <div class="inspector">
          <CursorPanel v-if="runs.cursor" :scene="scene" :spot="runs.cursor" />
          <VerdictPanel
            v-if="selected.length > 0"
            :detections="selected"
            :all-of="isAllSelected ? filter.request(scene, run) : undefined"
            :by-object="filter.objects"
            @judged="queue.advance"
          />
          <TimeNeighbours :scene="scene" :spot="current" />
          <DetectionPhoto
            v-if="isGallery && scene.hasCamera"
            class="photo"
            :scene="scene"
            :frame="current.frame"
            :detections="[current]"
          />
          <DetectionFacts :scene="scene" :detection="current" />
        </div>
      </template>
    </ResizablePanes>
    <EmptyState v-else-if="lastPage" title="Nothing to show" :icon="CheckCheck">
      No detection of this run passes these filters. Show another status, widen the filters or loosen the Pfa.
    </EmptyState>
  </div>
</template>

<style scoped>
.views {
  display: grid;
  grid-auto-rows: minmax(0, 1fr);
}
.inspector > .photo {
  display: grid;
  gap: 0;
  padding: 0;
  aspect-ratio: 16 / 10.2;
}
</style>
