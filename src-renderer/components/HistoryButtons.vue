<script setup lang="ts">
import { Redo2, Undo2 } from '@lucide/vue';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import { useActions } from '@renderer/stores/actions';
import { useNavigation } from '@renderer/stores/navigation';
import { useNotices } from '@renderer/stores/notices';

/** Undo and redo, as buttons, keys and menu entries. The history is the library's, whichever door made the edit. */
const DIRECTIONS = [
  { name: 'undo', label: 'Undo', done: 'Undone', icon: Undo2, keys: ['$mod+z'] },
  { name: 'redo', label: 'Redo', done: 'Redone', icon: Redo2, keys: ['$mod+Shift+z', '$mod+y'] },
] as const;

const { data: next } = useQuery('history', () => ({}));
const navigation = useNavigation();
const notices = useNotices();

async function take({ name, done }: (typeof DIRECTIONS)[number]): Promise<void> {
  const { title, recordingId, frame } = await call(name, {});
  if (recordingId === navigation.recordingId && frame !== undefined) navigation.frame = frame;
  notices.show(`${done}: ${title}.`);
}

// Always enabled: the key may come before the answer that an edit has made it possible.
useActions(
  DIRECTIONS.map((direction) => {
    const { name, label, keys } = direction;
    return { id: `history.${name}`, menu: 'Edit', label, keys: [...keys], run: () => take(direction) };
  }),
);
</script>

<template>
  <button
    v-for="direction in DIRECTIONS"
    :key="direction.name"
    class="icon"
    :aria-label="direction.label"
    :title="`${direction.label} ${next?.[direction.name] ?? ''}`"
    :disabled="!next?.[direction.name]"
    @click="take(direction)"
  >
    <component :is="direction.icon" :size="16" />
  </button>
</template>
