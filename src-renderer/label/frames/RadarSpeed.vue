<script setup lang="ts">
import { Gauge } from '@lucide/vue';
import { bridge, call } from '@renderer/backend/call';
import { measure } from '@renderer/components/format';
import ModalDialog from '@renderer/components/ModalDialog.vue';
import { useActions } from '@renderer/stores/actions';
import { ref } from 'vue';
import { useFrame } from '../frame';

const frame = useFrame();
const isOpen = ref(false);
const speedMps = ref(0);

function open(): void {
  speedMps.value = Number(frame.view?.radarSpeedMps.toFixed(2) ?? 0);
  isOpen.value = true;
}

async function give(speeds: { speedMps?: number; table?: string }): Promise<void> {
  isOpen.value = false;
  await call('recording speed', { recording: frame.place.recording, ...speeds });
}

async function importTable(): Promise<void> {
  const table = await bridge.request('choosePath', { kind: 'file', title: 'Choose a table of speeds' });
  if (table) await give({ table });
}

useActions([{ id: 'label.radarSpeed', menu: 'View', label: "The radar's own speed…", run: open }]);
</script>

<template>
  <section v-if="frame.view">
    <h3>The radar's own speed</h3>
    <button title="Give the speed of the vehicle that carries the radar" @click="open">
      <Gauge :size="14" />
      {{ frame.view.radarSpeedMps === 0 ? 'Not moving' : `Moving at ${measure(frame.view.radarSpeedMps, 'm/s')}` }}
    </button>
  </section>
  <ModalDialog v-if="isOpen" title="The radar's own speed" @close="isOpen = false">
    <p class="muted">
      Clutter removal and tracks allow for the radar's forward speed.
      {{ frame.view?.isSpeedGiven ? 'You have given it.' : 'It is estimated in each frame from the stationary world.' }}
    </p>
    <form class="row" @submit.prevent="give({ speedMps })">
      <label for="steady-speed" class="spacer">A steady speed (m/s)</label>
      <input id="steady-speed" v-model.number="speedMps" type="number" step="any" min="-100" max="100" required />
      <button>Use</button>
    </form>
    <div class="row">
      <span class="spacer">A CSV table with frame and speed</span>
      <button @click="importTable">Import…</button>
    </div>
    <template #footer>
      <button :disabled="!frame.view?.isSpeedGiven" @click="give({})">Estimate it again</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
input {
  width: 80px;
}
</style>
