<script setup lang="ts">
import { X } from '@lucide/vue';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import { signature } from '@renderer/components/format';
import { useNavigation } from '@renderer/stores/navigation';
import { ref } from 'vue';

/** With `frame`, new comments are about that frame. */
const { recording, frame } = defineProps<{ recording: number; frame?: number }>();
const navigation = useNavigation();
const { data } = useQuery('comment list', () => ({ recording }));
const typed = ref('');

async function add(): Promise<void> {
  if (typed.value.trim() === '') return;
  await call('comment add', { recording, frame, text: typed.value });
  typed.value = '';
}
</script>

<template>
  <section aria-label="Comments">
    <div v-for="comment in data?.comments" :key="comment.id">
      <div class="row">
        <span class="muted clipped spacer about">{{ signature(comment.madeBy, comment.madeAt) }}</span>
        <button v-if="comment.frame !== null" class="quiet about" @click="navigation.frame = comment.frame">
          Frame {{ comment.frame }}
        </button>
        <button
          class="icon"
          aria-label="Delete this comment"
          title="Delete this comment"
          @click="call('comment remove', { comment: comment.id })"
        >
          <X :size="12" />
        </button>
      </div>
      <p class="text">{{ comment.text }}</p>
    </div>
    <input
      v-model="typed"
      aria-label="Add a comment"
      :placeholder="frame === undefined ? 'Add a comment' : 'Comment on this frame'"
      maxlength="4000"
      @keydown.enter="$event.isComposing || add()"
    />
  </section>
</template>

<style scoped>
.about {
  font-size: 11px;
}
.row button {
  height: 20px;
}
.text {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
  user-select: text;
}
</style>
