<script setup lang="ts">
import { MessageSquare, Unlink } from '@lucide/vue';
import { WORK_STATUS_TITLES } from '@main/domain/campaign/catalogue';
import { counted } from '@main/domain/wording';
import type { ResultOf } from '@main/operations';
import { useQuery } from '@renderer/backend/use-query';
import PlaneThumbnail from '@renderer/components/maps/PlaneThumbnail.vue';
import { computed } from 'vue';
import { KINDS } from '../kinds';

const { entry } = defineProps<{ entry: ResultOf<'recording entries'>['entries'][number] }>();
const { data, error } = useQuery('recording thumbnail', () => ({ recording: entry.id }), { followsEdits: false });

const STATUS_TONES = { new: 'muted', labelling: '', review: 'warning', done: 'good' };

const progress = computed(() => {
  const { kind, labelCount, labelledFrames, unconfirmedCount, completeFrames, frameCount } = entry;
  const labels =
    kind === 'crops'
      ? `${labelCount.toLocaleString('en')} labelled`
      : `${counted(labelCount, 'label')} in ${counted(labelledFrames, 'frame')}`;
  const parts = [
    unconfirmedCount > 0 && `${counted(unconfirmedCount, 'label')} to check`,
    completeFrames > 0 &&
      (completeFrames === frameCount ? 'All frames complete' : `${counted(completeFrames, 'frame')} complete`),
    labelCount > 0 && labels,
  ].filter((part) => part !== false);
  return { text: parts[0] ?? 'No labels', title: parts.join('\n') };
});
</script>

<template>
  <div>
    <PlaneThumbnail v-if="data" class="thumbnail" :plane="data.plane" />
    <div v-else class="thumbnail" :title="error"><Unlink v-if="error" class="error" :size="16" /></div>
    <div>
      <p class="clipped name" :title="entry.name">{{ entry.name }}</p>
      <p class="clipped small muted">
        {{ KINDS[entry.kind].title }}
        <span v-if="error" class="error">· Cannot be read</span>
        <span v-if="entry.conflicts > 0" class="tag error">conflict</span>
        <span v-if="entry.isSimulated" class="tag warning">simulated</span>
        <span v-if="entry.isOutdated" class="tag warning">outdated</span>
        <span v-if="entry.comments > 0" class="tag" :title="counted(entry.comments, 'comment')"
          ><MessageSquare :size="10" /> {{ entry.comments }}</span
        >
        <span v-for="tag in entry.tags" :key="tag" class="tag">{{ tag }}</span>
      </p>
    </div>
    <span class="clipped" :title="entry.folder ?? ''">{{ entry.folder }}</span>
    <span :class="STATUS_TONES[entry.status]">{{ WORK_STATUS_TITLES[entry.status] }}</span>
    <span class="clipped">{{ entry.assignee }}</span>
    <span class="number">{{ entry.frameCount.toLocaleString('en') }}</span>
    <div v-if="entry.kind !== 'pulsed'" class="progress" :title="progress.title">
      <span class="clipped small muted">{{ progress.text }}</span>
      <progress
        :value="Math.max(entry.labelledFrames, entry.completeFrames)"
        :max="entry.frameCount"
        aria-label="Labelling progress"
      />
    </div>
  </div>
</template>

<style scoped>
.thumbnail {
  display: grid;
  place-items: center;
  width: 44px;
  height: 32px;
  background: var(--raised);
  image-rendering: auto;
}
.name {
  font-weight: 600;
}
.small {
  font-size: 11px;
}
.tag {
  margin-left: 4px;
  padding: 0 6px;
  border-radius: 8px;
  background: var(--raised);
}
.progress {
  display: grid;
  gap: 3px;
  padding-left: 8px;
}
progress {
  width: 100%;
}
</style>
