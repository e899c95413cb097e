<script setup lang="ts">
import { WORK_STATUS_TITLES } from '@main/domain/campaign/catalogue';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import ActionButton from '@renderer/components/ActionButton.vue';
import { vSavedValue } from '@renderer/components/saved-value';
import { computed, useId } from 'vue';

type Part = 'status' | 'assignee' | 'folder';

/** The status, assignee and folder of one recording or of many. */
const { ids } = defineProps<{ ids: number[] }>();
const listId = useId();
const { data } = useQuery('recording entries', () => ({ ids }));
const { data: choices } = useQuery('recording choices', () => ({}));

/** Undefined where they differ. */
function commonOf(part: Part): string | undefined {
  const values = new Set(data.value?.entries.map((entry) => entry[part] ?? ''));
  return values.size === 1 ? [...values][0] : undefined;
}

const texts = computed(
  () =>
    [
      { part: 'assignee', title: 'Assignee', hint: 'Nobody', known: choices.value?.assignees },
      { part: 'folder', title: 'Folder', hint: 'None', known: choices.value?.folders },
    ] as const,
);

const set = (part: Part, { target }: Event): Promise<unknown> =>
  call('recording set', { recordings: ids, [part]: (target as HTMLInputElement).value });
</script>

<template>
  <section aria-label="Work">
    <div class="parts">
      <label>
        <span class="muted">Status</span>
        <select :value="commonOf('status') ?? ''" @change="set('status', $event)">
          <option v-if="!commonOf('status')" value="" disabled>Various</option>
          <option v-for="(title, status) in WORK_STATUS_TITLES" :key="status" :value="status">{{ title }}</option>
        </select>
      </label>
      <label v-for="{ part, title, hint, known } in texts" :key="part">
        <span class="muted">{{ title }}</span>
        <input
          v-saved-value="commonOf(part)"
          :list="`${listId}-${part}`"
          :placeholder="commonOf(part) === undefined ? 'Various' : hint"
          maxlength="200"
          @change="set(part, $event)"
        />
        <datalist :id="`${listId}-${part}`"><option v-for="value in known" :key="value" :value="value" /></datalist>
      </label>
    </div>
    <div class="button-grid">
      <ActionButton of="recording.batch">Run a job…</ActionButton>
      <ActionButton of="recording.hand-over">Hand over…</ActionButton>
    </div>
  </section>
</template>

<style scoped>
.parts {
  display: grid;
  grid-template-columns: 4fr 5fr 5fr;
  gap: 6px;
}
label {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 2px;
}
</style>
