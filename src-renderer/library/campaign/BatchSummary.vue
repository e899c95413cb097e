<script setup lang="ts">
import { capitalised, counted } from '@main/domain/wording';
import type { ResultOf } from '@main/operations';
import ModalDialog from '@renderer/components/ModalDialog.vue';
import { computed } from 'vue';
import { inFormWords } from '../import/wording';
import WarningList from '../WarningList.vue';

const { summary } = defineProps<{ summary: ResultOf<'batch'> & { title: string } }>();
const emit = defineEmits<{ close: [] }>();
const keys = computed(() => Object.keys(summary.totals));

const headingOf = (key: string): string => capitalised(key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`));
</script>

<template>
  <ModalDialog :title="summary.title" width="680px" @close="emit('close')">
    <p>
      {{ counted(summary.done, 'recording') }} done<span v-if="summary.failed > 0" class="error"
        >, {{ summary.failed }} failed</span
      >.
    </p>
    <div class="rows" tabindex="0">
      <table aria-label="Summary">
        <thead>
          <tr>
            <th>Recording</th>
            <th v-for="key in keys" :key="key" class="number">{{ headingOf(key) }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-if="keys.length > 0" class="total">
            <td>All</td>
            <td v-for="key in keys" :key="key" class="number">{{ summary.totals[key].toLocaleString('en') }}</td>
          </tr>
          <tr v-for="row in summary.recordings" :key="row.recording">
            <td>{{ row.name }}</td>
            <td v-if="row.problem" class="error" :colspan="Math.max(1, keys.length)">{{ inFormWords(row.problem) }}</td>
            <template v-else>
              <td v-for="key in keys" :key="key" class="number">
                {{ (row[key] as number | undefined)?.toLocaleString('en') }}
              </td>
            </template>
          </tr>
        </tbody>
      </table>
    </div>
    <WarningList :warnings="summary.warnings" />
    <template #footer><button class="primary" autofocus @click="emit('close')">Done</button></template>
  </ModalDialog>
</template>

<style scoped>
.rows {
  flex: none;
  max-height: 320px;
  overflow-y: auto;
}
.total {
  font-weight: 600;
}
td {
  overflow-wrap: anywhere;
  user-select: text;
}
</style>
