<script setup lang="ts">
import { counted } from '@main/domain/wording';
import type { ResultOf } from '@main/operations';
import { bridge, call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import ModalDialog from '@renderer/components/ModalDialog.vue';
import RecordingChecklist from '@renderer/components/RecordingChecklist.vue';
import { saveFile } from '@renderer/components/save-file';
import { useActions } from '@renderer/stores/actions';
import { useNotices } from '@renderer/stores/notices';
import { computed, ref } from 'vue';

const { report } = defineProps<{ report: ResultOf<'calibration show'> }>();
const notices = useNotices();
const recording = computed(() => report.recording);

const FORMATS = [
  { format: 'opencv-yaml', title: 'OpenCV YAML', file: 'calibration.yaml' },
  { format: 'ros-yaml', title: 'ROS YAML', file: 'camera_info.yaml' },
  { format: 'xml', title: 'OpenCV XML', file: 'calibration.xml' },
  { format: 'json', title: 'JSON', file: 'calibration.json' },
] as const;

const dialog = ref<'export' | 'copy'>();
const targets = ref<number[]>([]);
const { data: others } = useQuery('calibration targets', () =>
  dialog.value === 'copy' ? { recording: recording.value } : undefined,
);

async function read(): Promise<void> {
  const path = await bridge.request('choosePath', { kind: 'file', title: 'Calibration as YAML, XML or JSON' });
  if (path) await call('calibration import', { recording: recording.value, path });
}

async function write({ format, file }: (typeof FORMATS)[number]): Promise<void> {
  dialog.value = undefined;
  await saveFile(file, (destination) =>
    call('calibration export', { recording: recording.value, format, ...destination }),
  );
}

async function copy(): Promise<void> {
  const { recordings } = await call('calibration copy', { recording: recording.value, to: targets.value });
  [dialog.value, targets.value] = [undefined, []];
  notices.show(`Copied the calibration to ${counted(recordings.length, 'recording')}.`);
}

const hasOne = (): boolean => report.origin !== 'guess';
const BUTTONS = [
  { id: 'import', text: 'Import…', label: 'Import calibration…', isEnabled: () => true, run: read },
  {
    id: 'export',
    text: 'Export…',
    label: 'Export calibration…',
    isEnabled: hasOne,
    run: () => (dialog.value = 'export'),
  },
  {
    id: 'copy',
    text: 'Copy to…',
    label: 'Copy calibration to…',
    isEnabled: hasOne,
    run: () => (dialog.value = 'copy'),
  },
  {
    id: 'reset',
    text: 'Reset',
    label: 'Reset calibration',
    isEnabled: () => report.origin === 'user',
    run: () => call('calibration reset', { recording: recording.value }),
  },
];
useActions(BUTTONS.map((action) => ({ ...action, id: `calibration.${action.id}`, menu: 'Label' })));

const status = computed(() => {
  if (report.origin === 'guess') return 'Not calibrated. Labelling works, with approximate boxes.';
  const lens = report.calibration.distortion.some(Boolean) ? ', with lens distortion' : '';
  if (report.scene) {
    const { objects, clockOffsetS, channelGains } = report.scene;
    return [
      `${report.calibration.isRough ? 'Roughly calibrated' : 'Calibrated'} from ${counted(objects, 'moving object')}${lens}.`,
      clockOffsetS !== 0 && `The pictures' times are moved by ${clockOffsetS.toFixed(2)} s.`,
      channelGains && "The array's channel errors are taken out.",
    ]
      .filter(Boolean)
      .join(' ');
  }
  if (report.calibration.isRough) return `Roughly calibrated${lens}. Add point pairs to refine it.`;
  return `Calibrated${report.origin === 'recording' ? ' as recorded' : ''}${lens}.`;
});
</script>

<template>
  <section aria-label="Calibration">
    <h3>Calibration</h3>
    <p>{{ status }}</p>
    <div class="button-grid">
      <button v-for="{ id, text, isEnabled, run } in BUTTONS" :key="id" :disabled="!isEnabled()" @click="run">
        {{ text }}
      </button>
    </div>
    <ModalDialog v-if="dialog === 'export'" title="Export the calibration" width="300px" @close="dialog = undefined">
      <button v-for="choice in FORMATS" :key="choice.format" @click="write(choice)">{{ choice.title }}…</button>
    </ModalDialog>
    <ModalDialog v-if="dialog === 'copy'" title="Copy the calibration" @close="dialog = undefined">
      <p class="muted">
        {{
          others?.recordings.length === 0
            ? 'No other recording has a camera.'
            : 'Choose recordings made with the same camera, mounted in the same way.'
        }}
      </p>
      <RecordingChecklist v-slot="{ item }" v-model="targets" :items="others?.recordings ?? []">
        <span v-if="item.isCalibrated" class="muted">replaces its own</span>
      </RecordingChecklist>
      <template #footer>
        <button @click="dialog = undefined">Cancel</button>
        <button class="primary" :disabled="targets.length === 0" @click="copy">Copy</button>
      </template>
    </ModalDialog>
  </section>
</template>
