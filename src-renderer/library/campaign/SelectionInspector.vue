<script setup lang="ts">
import { counted } from '@main/domain/wording';
import { useQuery } from '@renderer/backend/use-query';
import { sum } from 'd3-array';
import { computed } from 'vue';
import TagEditor from '../TagEditor.vue';
import WorkSection from './WorkSection.vue';

const { ids } = defineProps<{ ids: number[] }>();
const { data } = useQuery('recording entries', () => ({ ids }));
const entries = computed(() => data.value?.entries ?? []);
const sharedTags = computed(() =>
  entries.value[0]?.tags.filter((tag) => entries.value.every(({ tags }) => tags.includes(tag))),
);

const TOTALS = {
  frameCount: 'Frames',
  completeFrames: 'Complete frames',
  labelCount: 'Confirmed labels',
  unconfirmedCount: 'Labels to check',
  comments: 'Comments',
} as const;
</script>

<template>
  <aside class="inspector" aria-label="Selected recordings">
    <section>
      <h2>{{ counted(ids.length, 'recording') }} selected</h2>
      <TagEditor :recordings="ids" :tags="sharedTags ?? []" />
    </section>
    <WorkSection :ids="ids" />
    <section>
      <dl class="facts">
        <template v-for="(title, key) in TOTALS" :key="key">
          <dt>{{ title }}</dt>
          <dd>{{ sum(entries, (entry) => entry[key]).toLocaleString('en') }}</dd>
        </template>
      </dl>
    </section>
  </aside>
</template>
