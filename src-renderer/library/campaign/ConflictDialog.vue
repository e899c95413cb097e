<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue';
import { clamp } from '@main/domain/axis';
import { capitalised } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import { signature } from '@renderer/components/format';
import ModalDialog from '@renderer/components/ModalDialog.vue';
import { useNavigation } from '@renderer/stores/navigation';
import { computed, ref, watch } from 'vue';
import { KINDS } from '../kinds';
import ConflictMaps from './ConflictMaps.vue';

const emit = defineEmits<{ close: [] }>();
const navigation = useNavigation();
const { data, isLoading } = useQuery('conflict list', () => ({}));
const conflicts = computed(() => data.value?.conflicts ?? []);
const wanted = ref(0);
const position = computed(() => clamp(wanted.value, 0, conflicts.value.length - 1));
const current = computed(() => conflicts.value.at(position.value));
const kind = computed(() => navigation.recordings?.find(({ id }) => id === current.value?.recording)?.kind ?? 'fmcw');
const isSettling = ref(false);
const isBusy = computed(() => isLoading.value || isSettling.value);

const SIDES = [
  { side: 'mine', title: 'Mine', text: 'yours' },
  { side: 'theirs', title: 'Theirs', text: 'theirs' },
] as const;

watch(data, () => data.value?.conflicts.length === 0 && emit('close'));

async function settle(take: 'mine' | 'theirs', conflict?: number): Promise<void> {
  isSettling.value = true;
  const which = conflict === undefined ? { all: true } : { conflicts: [conflict] };
  await call('conflict resolve', { ...which, take }).finally(() => (isSettling.value = false));
}
</script>

<template>
  <ModalDialog
    :title="current ? `Conflict ${position + 1} of ${conflicts.length}` : 'Conflicts'"
    width="max(1100px, 70vw)"
    @close="emit('close')"
  >
    <template v-if="current">
      <p class="clipped">
        {{ capitalised(current.what) }} in <strong>{{ current.name }}</strong>{{
          current.frame === undefined
            ? ''
            : `, ${/^\d/.test(current.what) ? 'from ' : ''}${KINDS[kind].noun} ${current.frame}`
        }}
      </p>
      <div class="across sides">
        <section v-for="{ side, title, text } in SIDES" :key="side" class="column" :aria-label="title">
          <div class="row">
            <h3 class="spacer">{{ title }}</h3>
            <span class="muted clipped">{{ signature(current.sides[side].by, current.sides[side].at) }}</span>
          </div>
          <h2 class="outcome">{{ current[text] }}</h2>
          <ConflictMaps
            v-if="current.kind === 'labels' || current.kind === 'verdicts'"
            :conflict="current"
            :side="side"
          />
          <button :disabled="isBusy" @click="settle(side, current.conflict)">Take {{ side }}</button>
        </section>
      </div>
    </template>
    <template #footer>
      <button :disabled="position <= 0" @click="wanted = position - 1"><ChevronLeft :size="14" />Previous</button>
      <button :disabled="position >= conflicts.length - 1" @click="wanted = position + 1">
        Next<ChevronRight :size="14" />
      </button>
      <span class="spacer" />
      <template v-if="conflicts.length > 1">
        <button v-for="{ side } in SIDES" :key="side" :disabled="isBusy" @click="settle(side)">
          All {{ conflicts.length }}: {{ side }}
        </button>
      </template>
      <button autofocus @click="emit('close')">Later</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.sides {
  gap: 12px;
}
section {
  gap: 6px;
  padding: 10px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
}
.outcome {
  overflow-wrap: anywhere;
}
section > button {
  margin-top: auto;
}
</style>
