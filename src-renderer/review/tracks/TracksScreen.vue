<script setup lang="ts">
import { CheckCheck, Route } from '@lucide/vue';
import { clamp } from '@main/domain/axis';
import { counted, percent } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import EmptyState from '@renderer/components/EmptyState.vue';
import ResizablePanes from '@renderer/components/ResizablePanes.vue';
import VirtualGrid from '@renderer/components/VirtualGrid.vue';
import { useRuns, type ListedRun, type Scene } from '@renderer/detect/use-runs';
import { useNavigation } from '@renderer/stores/navigation';
import { range } from 'd3-array';
import { computed, ref, shallowRef, watch } from 'vue';
import SpotFacts from '../SpotFacts.vue';
import StatusBadge from '../StatusBadge.vue';
import VerdictPanel, { type Opinion } from '../VerdictPanel.vue';
import { CAUSES, groupEntry, trackEntry, type Entry } from './entries';
import GroupExamples from './GroupExamples.vue';
import OverviewMap from './OverviewMap.vue';
import TrackEvidence from './TrackEvidence.vue';

/** One key judges a whole track, or a whole group of what is left. */
const { scene, run } = defineProps<{ scene: Scene; run: ListedRun }>();
const [navigation, runs] = [useNavigation(), useRuns()];

const { data: listed } = useQuery('review tracks', () => ({ run: run.id }));
const { data: left } = useQuery(
  'run groups',
  () => (listed.value?.areFormed ? { run: run.id, pfa: runs.pfaOf(run) } : undefined),
  { editDelayMs: 200 },
);
const entries = computed((): Entry[] => {
  const causes = new Map(left.value?.suspects.map(({ track, cause }) => [track, cause]));
  return [
    ...(listed.value?.tracks ?? []).map((track) => trackEntry(scene.grid, track, causes.get(track.number))),
    ...(left.value?.groups ?? []).map(groupEntry),
  ];
});

const [position, chosen] = [ref(0), shallowRef(new Set([0]))];
let anchor = 0;
const current = computed(() => entries.value.at(Math.min(position.value, entries.value.length - 1)));
const selected = computed(() => entries.value.filter((_, at) => chosen.value.has(at)));
const tracks = computed(() => selected.value.flatMap(({ track }) => track?.number ?? []));
const openCount = computed(() => entries.value.filter(({ status }) => status === 'unreviewed').length);

function moveTo(wanted: number, { extend = false, toggle = false } = {}): void {
  position.value = clamp(wanted, 0, Math.max(0, entries.value.length - 1));
  if (!extend) anchor = position.value;
  const picked = new Set(range(Math.min(anchor, position.value), Math.max(anchor, position.value) + 1));
  chosen.value = toggle ? chosen.value.symmetricDifference(picked) : picked;
}

async function give(opinion: Opinion, to: Entry[]): Promise<void> {
  const [numbers, pfa] = [to.flatMap(({ track }) => track?.number ?? []), runs.pfaOf(run)];
  if (numbers.length > 0) await call('verdict track', { run: run.id, tracks: numbers, ...opinion });
  for (const { group } of to)
    if (group) await call('verdict group', { run: run.id, pfa, cause: group.cause, ...opinion });
}

const subject = computed(() => {
  const to = selected.value;
  const name = current.value?.track ? `track ${current.value.track.number}` : 'the group';
  return {
    title: `Verdict on ${to.length === 1 ? name : counted(to.length, 'row')}`,
    status: to.length === 1 ? to[0].status : undefined,
    give: (opinion: Opinion) => give(opinion, to),
  };
});

// Detect then opens on the same target.
watch(
  () => current.value?.key,
  () => {
    const { track, group } = current.value ?? {};
    navigation.frame = track
      ? (track.firstFrame + track.lastFrame) >> 1
      : (group?.examples[0].frame ?? navigation.frame);
  },
);
</script>

<template>
  <div v-if="!listed" />
  <EmptyState v-else-if="!listed.areFormed" title="No tracks yet" :icon="Route">
    <template v-if="run.state === 'running'"
      >They come at the end of the run. The queue shows what it has found so far.</template
    >
    <template v-else-if="run.state === 'stopped'"
      >This run was stopped. Resume it, and it ends with its tracks.</template
    >
    <template v-else>This run was made before RadarDesk formed tracks.</template>
    <template v-if="run.state !== 'running'" #actions>
      <button class="primary" @click="call('run resume', { runs: [run.id], list: false })">
        {{ run.state === 'stopped' ? 'Resume' : 'Form its tracks' }}
      </button>
    </template>
  </EmptyState>
  <ResizablePanes v-else-if="current" id="review-tracks" :sizes="{ list: '250px', views: 'rest', details: '300px' }">
    <template #list>
      <VirtualGrid
        label="Tracks and groups"
        menu="Queue"
        :count="entries.length"
        :position="position"
        :tile-height-px="46"
        :key-at="(at) => entries[at].key"
        :is-selected="(at) => chosen.has(at)"
        @move="moveTo"
        @select-all="chosen = new Set(entries.keys())"
      >
        <template #default="{ position: at }">
          <div class="entry">
            <span class="clipped">{{ entries[at].title }}</span>
            <StatusBadge class="badge" :status="entries[at].status" />
            <span class="muted clipped detail">{{ entries[at].detail }}</span>
          </div>
        </template>
      </VirtualGrid>
    </template>
    <template #views>
      <ResizablePanes id="review-track-views" :sizes="{ whole: 56, evidence: 44 }" is-stacked>
        <template #whole>
          <div class="across">
            <OverviewMap
              v-for="isPlan in scene.grid.azimuth ? [true, false] : [false]"
              :key="String(isPlan)"
              :run="run"
              :is-plan="isPlan"
              :selected="new Set(tracks)"
              :spots="current.group?.examples"
              @select="moveTo(entries.findIndex(({ track }) => track?.number === $event))"
            />
          </div>
        </template>
        <template #evidence>
          <TrackEvidence v-if="current.track" :run-id="run.id" :track="current.track.number" />
          <GroupExamples v-else-if="current.group" :scene="scene" :group="current.group" />
        </template>
      </ResizablePanes>
    </template>
    <template #details>
      <div class="inspector">
        <VerdictPanel
          v-if="selected.length > 0"
          :subject="subject"
          @judged="moveTo(Math.max(position, ...chosen) + 1)"
        />
        <section v-if="current.track" aria-label="Track">
          <h3>Track {{ current.track.number }}, at its middle</h3>
          <SpotFacts :grid="scene.grid" :spot="{ ...current.track, frame: current.track.firstFrame }">
            <dt>{{ scene.kind === 'pulsed' ? 'CPIs' : 'Frames' }}</dt>
            <dd>{{ current.track.firstFrame }} to {{ current.track.lastFrame }}</dd>
            <dt title="Peaks under the threshold count too, as far down as the run kept them">With a peak in</dt>
            <dd>{{ current.track.detected }}</dd>
            <template v-if="current.track.faint > 0">
              <dt>Faint in</dt>
              <dd>{{ current.track.faint }}</dd>
            </template>
          </SpotFacts>
        </section>
        <section v-if="current.cause" aria-label="Likely cause">
          <h3>Likely cause: {{ current.cause }}</h3>
          <p class="muted">{{ CAUSES[current.cause].why }}</p>
          <p v-if="current.group" class="muted">
            Certainty {{ percent(current.group.certainty) }}. False alarm gives them this reason, and keeps any verdict
            that you gave one by one.
          </p>
        </section>
        <section class="muted" role="status">
          {{ openCount > 0 ? `${openCount} of ${counted(entries.length, 'row')} left to judge.` : 'All are judged.' }}
        </section>
      </div>
    </template>
  </ResizablePanes>
  <EmptyState v-else-if="left" title="Nothing to review" :icon="CheckCheck">
    This run has no track, and no detection at this Pfa.
  </EmptyState>
  <div v-else />
</template>

<style scoped>
.entry {
  display: grid;
  grid-template: '. badge' 1fr 'detail badge' 1fr / minmax(0, 1fr) auto;
  align-items: center;
  gap: 0 8px;
  padding: 5px 10px;
  font-size: 12px;
}
.badge {
  grid-area: badge;
}
.detail {
  grid-area: detail;
  font-size: 11px;
}
</style>
