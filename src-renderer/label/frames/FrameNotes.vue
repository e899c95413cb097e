<script setup lang="ts">
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import ActionKey from '@renderer/components/ActionKey.vue';
import CommentSection from '@renderer/library/campaign/CommentSection.vue';
import { useActions } from '@renderer/stores/actions';
import { computed } from 'vue';
import { useFrame } from '../frame';

const frame = useFrame();
const { data } = useQuery('frame completed', () => ({ recording: frame.place.recording }));
const isComplete = computed(() => data.value?.frames.includes(frame.place.frame) ?? false);
const toggle = (): Promise<unknown> => call('frame complete', { ...frame.place, clear: isComplete.value });

useActions([{ id: 'label.complete', menu: 'Label', label: 'Frame complete', keys: ['Shift+c'], run: toggle }]);
</script>

<template>
  <section aria-label="Progress">
    <label class="row" title="Every object in this frame is labelled">
      <input type="checkbox" :checked="isComplete" @change="toggle" />
      Frame complete <ActionKey of="label.complete" />
      <span class="spacer number muted">{{ data?.frames.length ?? 0 }} of {{ frame.frameCount }}</span>
    </label>
  </section>
  <CommentSection :key="frame.place.recording" v-bind="frame.place" />
</template>
