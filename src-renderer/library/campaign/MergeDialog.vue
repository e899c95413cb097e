<script setup lang="ts">
import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import { fileName } from '@renderer/components/format';
import { useNotices } from '@renderer/stores/notices';
import { computed } from 'vue';
import ReadingDialog from '../import/ReadingDialog.vue';
import WarningList from '../WarningList.vue';
import { useCampaign } from './use-campaign';

const { from } = defineProps<{ from: string }>();
const emit = defineEmits<{ close: [] }>();
const [notices, campaign] = [useNotices(), useCampaign()];

const COLUMNS = {
  added: 'New labels',
  changed: 'Changed',
  deleted: 'Deleted',
  verdicts: 'Verdicts',
  other: 'Other',
  disagreements: 'Conflicts',
} as const;
const KEYS = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
const { data: plan, error } = useQuery('library merge', () => ({ from, dryRun: true }), { followsEdits: false });
const touched = computed(() => plan.value?.recordings.filter((entry) => KEYS.some((key) => entry[key] > 0)) ?? []);
const rows = computed(() => {
  const all =
    plan.value && touched.value.length > 1
      ? [{ ...plan.value, name: 'All', disagreements: plan.value.disagreements.length }]
      : [];
  return [...all, ...touched.value];
});

async function accept(): Promise<void> {
  if (touched.value.length === 0) return;
  emit('close');
  const { added, changed, deleted, disagreements, warnings } = await call('library merge', { from });
  const text = `Merged: ${counted(added, 'label')} added, ${changed} changed and ${deleted} deleted. Undo takes it all back.`;
  notices.show([text, ...warnings].join(' '), warnings.length > 0 ? 'warning' : 'info');
  campaign.showsConflicts = disagreements.length > 0;
}
</script>

<template>
  <ReadingDialog
    :title="`Merge work from ${fileName(from)}`"
    :problem="error"
    is-compact
    :action="touched.length > 0 ? 'Merge' : undefined"
    is-ready
    @accept="accept"
    @close="emit('close')"
  >
    <p v-if="!plan && !error" class="muted">Comparing their work with yours…</p>
    <template v-if="plan">
      <p v-if="touched.length === 0">It holds nothing new for your recordings.</p>
      <WarningList :warnings="plan.warnings" />
      <div v-if="touched.length > 0" class="rows" tabindex="0">
        <table aria-label="Changes">
          <thead>
            <tr>
              <th>Recording</th>
              <th v-for="key in KEYS" :key="key" class="number">{{ COLUMNS[key] }}</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="(row, index) in rows" :key="index" :class="{ total: !('recording' in row) }">
              <td class="name">{{ row.name }}</td>
              <td v-for="key in KEYS" :key="key" class="number" :class="{ muted: row[key] === 0 }">
                {{ row[key].toLocaleString('en') }}
              </td>
            </tr>
          </tbody>
        </table>
      </div>
      <p v-if="touched.length > 0" class="muted">
        "Other" counts statuses, comments, complete frames, calibration and the like.
        <template v-if="plan.disagreements.length > 0"
          >In a conflict yours stays, and you choose after the merge.</template
        >
      </p>
    </template>
  </ReadingDialog>
</template>

<style scoped>
.rows {
  max-height: 320px;
  overflow-y: auto;
}
:is(th, td) {
  padding-inline: 4px;
}
.name {
  overflow-wrap: anywhere;
  user-select: text;
}
.total {
  font-weight: 600;
}
</style>
