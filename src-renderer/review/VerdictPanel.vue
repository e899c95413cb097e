<script setup lang="ts">
import type { Detection } from '@main/domain/detection/run';
import { REASONS, STATUS_TITLES, VERDICTS, type Status } from '@main/domain/detection/verdict';
import { counted } from '@main/domain/wording';
import type { InputOf } from '@main/operations';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import ActionKey from '@renderer/components/ActionKey.vue';
import AuthorNote from '@renderer/components/AuthorNote.vue';
import { useActions, useActionStore, type Action } from '@renderer/stores/actions';
import { computed, ref, useTemplateRef, watch } from 'vue';

/** Verdict, reason and note for the selected detections. `judged` comes at once, so that keys can outrun the disk. */
const {
  detections = [],
  allOf,
  byObject,
  subject,
} = defineProps<{
  detections?: Detection[];
  /** In their place: tracks or groups. */
  subject?: { title: string; status?: Status; give(opinion: Opinion): Promise<unknown> };
  /** Set where all that pass this filter are selected, and not only `detections`. */
  allOf?: InputOf<'verdict all'>;
  byObject?: boolean;
}>();
const emit = defineEmits<{ judged: [] }>();
const actions = useActionStore();

export type Opinion = Omit<InputOf<'verdict set'>, 'detections'>;

const KEYS = { target: 't', 'false-alarm': 'x', unsure: 'u' };
const only = computed(() => (detections.length === 1 ? detections[0] : undefined));
const { data: authors } = useQuery('verdict authors', () => only.value && { detection: only.value.id });
const noteField = useTemplateRef('noteField');
const note = ref('');
let giveNote = giver();

watch([() => subject?.title ?? only.value?.id, () => only.value?.note], () => (note.value = only.value?.note ?? ''), {
  immediate: true,
});

/** For what is selected now, even if the selection has moved on by the time it is called. */
function giver(): (opinion: Opinion) => Promise<unknown> {
  if (subject) return subject.give;
  const [ids, filter] = [detections.map(({ id }) => id), allOf];
  return (opinion) =>
    filter
      ? call('verdict all', { ...filter, ...opinion })
      : call('verdict set', { ...opinion, detections: ids, objects: byObject });
}

const give = (opinion: Opinion): Promise<unknown> => giver()(opinion);
const title = computed(() =>
  allOf
    ? 'Verdict on the whole list'
    : only.value
      ? 'Verdict'
      : `Verdict on ${counted(detections.length, 'detection')}`,
);

function judge(opinion: Opinion): Promise<unknown> {
  const given = give(opinion);
  emit('judged');
  return given;
}

function action(id: string, label: string, key: string, run: () => unknown): Action {
  return { id: `verdict.${id}`, menu: 'Review', label, keys: [key], run };
}

useActions([
  ...VERDICTS.map((verdict) => action(verdict, STATUS_TITLES[verdict], KEYS[verdict], () => judge({ verdict }))),
  ...REASONS.map((reason, index) => action(reason, `False alarm: ${reason}`, `${index + 1}`, () => judge({ reason }))),
  action('clear', 'Clear the verdict', 'Backspace', () => give({ verdict: 'unreviewed' })),
  action('note', 'Write a note', 'n', () => noteField.value?.focus()),
]);
</script>

<template>
  <section aria-label="Verdict">
    <div class="row">
      <h3 class="spacer">{{ subject?.title ?? title }}</h3>
      <button
        v-if="!only || only.verdictId !== null"
        class="quiet muted small"
        @click="give({ verdict: 'unreviewed' })"
      >
        Clear
      </button>
    </div>
    <div class="choices">
      <button
        v-for="verdict in VERDICTS"
        :key="verdict"
        :aria-pressed="(subject ?? only)?.status === verdict"
        @click="judge({ verdict })"
      >
        {{ STATUS_TITLES[verdict] }}<ActionKey :of="`verdict.${verdict}`" is-hint />
      </button>
    </div>
    <div class="choices" role="group" aria-label="False alarm because of">
      <button
        v-for="reason in REASONS"
        :key="reason"
        class="small"
        :aria-pressed="only?.reason === reason"
        :title="`False alarm: ${reason}`"
        @click="judge({ reason })"
      >
        {{ reason }}<ActionKey :of="`verdict.${reason}`" is-hint />
      </button>
    </div>
    <input
      ref="noteField"
      v-model="note"
      aria-label="Note"
      :placeholder="`Note (${actions.keyOf('verdict.note')})`"
      maxlength="2000"
      @input="giveNote = giver()"
      @change="giveNote({ note })"
      @keydown.enter="noteField?.blur()"
    />
    <AuthorNote v-if="authors?.verdict" :of="authors.verdict" />
  </section>
</template>

<style scoped>
.choices {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
}
.choices > button {
  flex: 1 0 auto;
  gap: 3px;
  padding: 0 3px 0 5px;
}
button.small {
  height: 22px;
  font-size: 12px;
}
.row > button.small {
  height: 15px;
}
kbd {
  padding: 0 3px;
  font-size: 10px;
}
</style>
