<script setup lang="ts">
import { clamp } from '@main/domain/axis';
import type { FoundTrack, TrackSummary } from '@main/domain/labels/track';
import { counted } from '@main/domain/wording';
import { useClasses } from '@renderer/stores/classes';
import { useNavigation } from '@renderer/stores/navigation';
import { pairs } from 'd3-array';
import { computed } from 'vue';
import { useFrame } from '../frame';
import { useSelection } from '../selection';
import { useTour } from './tour';
import { useTracks } from './tracks';

/** Tracks as bars over the scrubber: solid once confirmed, pale before, and grey while nobody has named them. */
const [navigation, classes] = [useNavigation(), useClasses()];
const [frame, selection, tracks, tour] = [useFrame(), useSelection(), useTracks(), useTour()];

const FEWEST_LANES = 2;
const MOST_LANES = 16;

/** Each takes the first lane that is free when it starts. The lane above them all is for labels outside tracks. */
const bars = computed(() => {
  const laneEnds: number[] = [];
  return [...(tracks.all?.tracks ?? []), ...tour.left]
    .sort((a, b) => a.firstFrame - b.firstFrame)
    .map((track) => {
      const free = laneEnds.findIndex((end) => end < track.firstFrame - 1);
      const lane = free < 0 ? laneEnds.length : free;
      laneEnds[lane] = track.lastFrame;
      return { track, lane: 1 + (lane % MOST_LANES), outline: outlineOf(track), ...lookOf(track) };
    });
});
const laneCount = computed(() => bars.value.reduce((most, { lane }) => Math.max(most, lane + 1), FEWEST_LANES));
const selectedLane = computed(() => bars.value.find(({ track }) => track === tracks.selected)?.lane);

const ticks = (frames: number[], lane: number): string => frames.map((at) => `M${at} ${lane + 0.1}v.8`).join('');
const lonePath = computed(() => ticks(tracks.all?.loneFrames ?? [], 0));
const keyframePath = computed(() =>
  ticks(tracks.details?.frames.flatMap((each) => (each.isKeyframe ? each.frame : [])) ?? [], selectedLane.value ?? 0),
);

/** A bar in a lane at the top, which narrows to a thread where the track has no labels. */
function outlineOf(track: TrackSummary | FoundTrack): string {
  const edges = [
    track.firstFrame,
    ...('gaps' in track ? track.gaps.flatMap(([first, last]) => [first, last + 1]) : []),
    track.lastFrame + 1,
  ];
  return pairs(edges, (from, to) => ({ from, to }))
    .map(({ from, to }, index) => {
      const height = index % 2 === 0 ? 0.76 : 0.1;
      return `M${from - 0.5} ${0.5 - height / 2}H${to - 0.5}v${height}H${from - 0.5}z`;
    })
    .join('');
}

function lookOf(track: TrackSummary | FoundTrack): { colour?: string; opacity: number; title: string } {
  const frames = `frames ${track.firstFrame} to ${track.lastFrame}`;
  if ('clearest' in track) return { colour: 'var(--muted)', opacity: 0.3, title: `Unlabelled, ${frames}` };
  const { colour, name } = classes.find(track.classId) ?? {};
  const gaps = track.gaps.length > 0 ? `, ${counted(track.gaps.length, 'gap')}` : '';
  const doubt = track.unconfirmed > 0 ? `, ${counted(track.unconfirmed, 'unconfirmed label')}` : '';
  return { colour, opacity: doubt ? 0.45 : 1, title: `Track ${track.id}: ${name}, ${frames}${gaps}${doubt}` };
}

function seek({ clientX, currentTarget }: MouseEvent): void {
  const { left, width } = (currentTarget as Element).getBoundingClientRect();
  navigation.frame = Math.round(clamp((clientX - left) / width, 0, 1) * (frame.frameCount - 1));
}

async function pick(track: TrackSummary | FoundTrack, event: MouseEvent): Promise<void> {
  if ('clearest' in track) {
    event.stopPropagation();
    return tour.visit(track);
  }
  selection.select();
  selection.chosen = { trackId: track.id };
}
</script>

<template>
  <div class="lanes" :style="{ '--lanes': laneCount }" @click="seek">
    <svg
      role="group"
      aria-label="Tracks"
      :viewBox="`0 0 ${frame.frameCount - 1} ${laneCount}`"
      preserveAspectRatio="none"
    >
      <path
        v-for="({ lane, outline, colour, opacity }, index) in bars"
        :key="index"
        :d="outline"
        :transform="`translate(0 ${lane})`"
        :style="{ fill: colour, fillOpacity: opacity }"
      />
      <rect
        v-for="({ track, lane, title }, index) in bars"
        :key="index"
        :class="{ selected: track === tracks.selected || ('clearest' in track && track.id === tour.stop?.id) }"
        :x="track.firstFrame - 0.5"
        :y="lane + 0.12"
        :width="track.lastFrame - track.firstFrame + 1"
        height="0.76"
        @click="pick(track, $event)"
      >
        <title>{{ title }}</title>
      </rect>
      <path class="ticks" :d="lonePath" />
      <path class="ticks" :d="keyframePath" />
    </svg>
    <p v-if="bars.length === 0" class="muted">Tracks appear here as you follow objects.</p>
  </div>
</template>

<style scoped>
.lanes {
  position: relative;
  height: min(var(--lanes) * 10px, 9vh);
  margin-top: 2px;
}
svg {
  width: 100%;
  height: 100%;
}
rect {
  fill: transparent;
  /* The gap between lanes takes clicks too. */
  stroke: transparent;
  stroke-width: 0.24;
  cursor: pointer;
}
.selected,
.ticks {
  stroke: var(--text);
  stroke-width: 1;
  vector-effect: non-scaling-stroke;
}
.ticks {
  stroke-width: 3;
  pointer-events: none;
}
p {
  position: absolute;
  inset: 0;
  align-content: center;
  text-align: center;
}
</style>
