<script setup lang="ts">
import { counted } from '@main/domain/wording';
import ActionButton from '@renderer/components/ActionButton.vue';
import ActionKey from '@renderer/components/ActionKey.vue';
import { useSelection } from '../selection';
import { useTracks } from './tracks';
import { useConfirmAll } from './use-confirm-all';
import { useTrackActions } from './use-track-actions';
import { useTrackJumps } from './use-track-jumps';

const [selection, tracks] = [useSelection(), useTracks()];
useTrackActions();
useConfirmAll();
useTrackJumps();
</script>

<template>
  <section v-if="tracks.mergingId !== undefined" class="merging" aria-label="Merging">
    <p>Select the label or track to merge with, in any frame, then press <ActionKey of="track.merge" /> again.</p>
  </section>
  <section v-if="tracks.selected" aria-label="Track">
    <div class="row">
      <h3 class="spacer">Track {{ tracks.selected.id }}</h3>
      <span class="muted">frames {{ tracks.selected.firstFrame }} to {{ tracks.selected.lastFrame }}</span>
    </div>
    <p>
      {{ counted(tracks.selected.labels, 'label') }},
      <span v-if="tracks.selected.unconfirmed > 0" class="warning">{{ tracks.selected.unconfirmed }} unconfirmed</span>
      <span v-else class="good">all confirmed</span>
    </p>
    <div class="button-grid">
      <ActionButton of="track.confirm" :disabled="tracks.selected.unconfirmed === 0">Confirm</ActionButton>
      <ActionButton of="track.follow">Follow on</ActionButton>
      <ActionButton of="track.keyframe">Keyframe</ActionButton>
      <ActionButton of="track.interpolate">Fill gaps</ActionButton>
      <ActionButton of="track.split">Split</ActionButton>
      <ActionButton of="track.merge">Merge</ActionButton>
      <ActionButton of="track.end">End here</ActionButton>
      <ActionButton of="track.align" :disabled="!selection.label">Box to all</ActionButton>
    </div>
  </section>
  <section v-else-if="selection.label" aria-label="Track">
    <ActionButton v-if="!selection.label.isConfirmed" of="track.confirm">Confirm</ActionButton>
    <ActionButton of="track.follow">Follow it through the frames</ActionButton>
  </section>
</template>

<style scoped>
.merging {
  background: var(--selected);
}
</style>
