<script setup lang="ts">
import { ListChecks } from '@lucide/vue';
import { clamp } from '@main/domain/axis';
import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import ActionButton from '@renderer/components/ActionButton.vue';
import EmptyState from '@renderer/components/EmptyState.vue';
import ResizablePanes from '@renderer/components/ResizablePanes.vue';
import VirtualGrid from '@renderer/components/VirtualGrid.vue';
import { useActions } from '@renderer/stores/actions';
import { useNotices } from '@renderer/stores/notices';
import { computed } from 'vue';
import AttributeButtons from '../AttributeButtons.vue';
import ClassButtons from '../ClassButtons.vue';
import { useLabelScreen } from '../screens';
import { showInFrame } from '../show-in-frame';
import { useConfirmAll } from '../tracks/use-confirm-all';
import FindingList from './FindingList.vue';
import TrackCard from './TrackCard.vue';

const { recording } = defineProps<{ recording: number }>();
const [screen, notices] = [useLabelScreen(), useNotices()];
const { data: listed } = useQuery('track cards', () => ({ recording }));
const { data: checked } = useQuery('label findings', () => ({ recording }), { editDelayMs: 100 });
const isListed = computed(() => listed.value?.recording === recording);
const cards = computed(() => (isListed.value ? (listed.value?.cards ?? []) : []));
const report = computed(() => (checked.value?.recording === recording ? checked.value : undefined));

// The cursor is on a track and not on a place, so that no key acts on a card that a new order has slid under it.
const position = computed(() =>
  Math.max(
    0,
    cards.value.findIndex(({ id }) => id === screen.checkedTrackId),
  ),
);
const card = computed(() => cards.value.at(position.value));
const waiting = computed(() => cards.value.filter(({ unconfirmed }) => unconfirmed > 0));
const findingsOf = (track: number): number =>
  report.value?.findings.filter(({ tracks }) => tracks.includes(track)).length ?? 0;

function moveTo(wanted: number): void {
  screen.checkedTrackId = cards.value.at(clamp(wanted, 0, cards.value.length - 1))?.id;
}

function onTrack<Given = void>(run: (track: number, given: Given) => unknown): (given: Given) => unknown {
  return (given) => {
    if (!card.value) return undefined;
    screen.checkedTrackId = card.value.id;
    return run(card.value.id, given);
  };
}

function moveOn(track: number): void {
  const later = cards.value.slice(position.value + 1);
  const next = [...later, ...waiting.value].find(({ id, unconfirmed }) => unconfirmed > 0 && id !== track);
  screen.checkedTrackId = (next ?? later.at(0))?.id ?? track;
}

const confirm = onTrack((track) => {
  moveOn(track);
  return call('track confirm', { track });
});
const remove = onTrack(async (track) => {
  moveOn(track);
  notices.show(`Deleted track ${track}, of ${counted((await call('track remove', { track })).labels, 'label')}.`);
});
const show = onTrack(async (track) => {
  const { frame } = await call('track card', { track });
  return showInFrame({ recordingId: recording, frame }, { trackId: track });
});
const relabel = onTrack((track, { name }: { name: string }) => call('track relabel', { track, class: name }));
const mark: InstanceType<typeof AttributeButtons>['apply'] = onTrack((track, change) =>
  call('track mark', { track, ...change }),
);

const ACTIONS = [
  { id: 'check.confirm', label: 'Confirm', keys: ['Enter'], run: () => confirm() },
  { id: 'check.delete', label: 'Delete', keys: ['Delete', 'Backspace'], run: () => remove() },
  { id: 'check.frame', label: 'Show frame', keys: ['g'], run: () => show() },
];
useActions(ACTIONS.map((action) => ({ ...action, menu: 'Track', isEnabled: () => card.value !== undefined })));
useConfirmAll();
</script>

<template>
  <ResizablePanes id="check" :sizes="{ cards: 'rest', inspector: '320px' }">
    <template #cards>
      <div v-if="cards.length > 0" class="cards">
        <header>
          <p class="muted" role="status">
            <template v-if="waiting.length > 0">
              {{ waiting.length }} of {{ counted(cards.length, 'track') }} to confirm, the least sure first.
            </template>
            <template v-else>All tracks are confirmed.</template>
          </p>
          <ActionButton v-if="waiting.length > 0" of="track.confirmAll">Confirm all</ActionButton>
        </header>
        <VirtualGrid
          v-slot="{ position: at }"
          class="list"
          label="Track cards"
          menu="Cards"
          :count="cards.length"
          :position="position"
          :tile-height-px="176"
          :key-at="(at) => cards[at]?.id"
          :is-selected="(at) => at === position"
          is-single
          @move="moveTo"
          @open="show()"
        >
          <TrackCard v-if="cards[at]" :card="cards[at]" :finding-count="findingsOf(cards[at].id)" />
        </VirtualGrid>
      </div>
      <EmptyState v-else-if="isListed" title="No tracks to check" :icon="ListChecks">
        Label the recording first. Each track then gets a card here, with its photos and its echo.
        <template #actions><button class="primary" @click="screen.name = 'Frames'">Label frames</button></template>
      </EmptyState>
    </template>
    <template #inspector>
      <aside class="inspector" aria-label="Inspector">
        <section v-if="card" aria-label="Track">
          <h3>Track {{ card.id }}</h3>
          <div class="button-grid">
            <ActionButton v-for="{ id, label } in ACTIONS" :key="id" :of="id">{{ label }}</ActionButton>
          </div>
          <h3>Class</h3>
          <ClassButtons :apply="relabel" :current-id="card.classId" />
          <h3>In all its frames</h3>
          <AttributeButtons :apply="mark" :current="card.attributes" />
        </section>
        <FindingList v-if="report" :report="report" />
      </aside>
    </template>
  </ResizablePanes>
</template>

<style scoped>
.cards {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
}
header {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
  min-height: 40px;
  padding: 0 16px;
}
header button {
  gap: 8px;
}
.list {
  padding: 0 6px;
}
</style>
