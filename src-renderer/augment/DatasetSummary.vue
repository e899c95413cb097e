<script setup lang="ts">
import { shapeOf } from '@main/domain/augmentation/crop';
import { OLD_SPLIT_WARNING, SPLITS } from '@main/domain/augmentation/dataset';
import { describeDatasetRemoval } from '@main/domain/removals';
import type { ResultOf } from '@main/operations';
import { call } from '@renderer/backend/call';
import ClassChip from '@renderer/components/ClassChip.vue';
import { sum } from 'd3-array';
import RemoveButton from '@renderer/components/RemoveButton.vue';

defineProps<{ dataset: ResultOf<'dataset show'> }>();
const SPLIT_TITLES = { train: 'Train', val: 'Val.', test: 'Test' };
</script>

<template>
  <section aria-label="Dataset summary">
    <div class="row">
      <h3 class="spacer">Dataset</h3>
      <RemoveButton
        v-if="!dataset.isRemoved"
        :name="dataset.name"
        :remove="() => call('dataset remove', { dataset: dataset.id, yes: true })"
      >
        {{ describeDatasetRemoval(dataset.dependents) || '' }} Recordings and labels stay.
      </RemoveButton>
    </div>
    <p v-if="dataset.isRemoved" class="muted">Removed. It goes for good with its last GAN or sweep.</p>
    <table>
      <thead>
        <tr>
          <th>Class</th>
          <th v-for="split in SPLITS" :key="split" class="number">{{ SPLIT_TITLES[split] }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(_, name) in dataset.counts.train" :key="name">
          <td><ClassChip :of="name" /></td>
          <td v-for="split in SPLITS" :key="split" class="number">{{ dataset.counts[split][name] }}</td>
        </tr>
      </tbody>
    </table>
    <dl class="facts">
      <dt>Unlabelled</dt>
      <dd>{{ dataset.unlabelled.toLocaleString('en') }}</dd>
      <dt>Synthetic crops</dt>
      <dd>{{ sum(dataset.syntheticSets, ({ kept }) => kept).toLocaleString('en') }}</dd>
      <template v-if="dataset.frameSets.length > 0">
        <dt>Augmented frames</dt>
        <dd>{{ sum(dataset.frameSets, ({ frames }) => frames).toLocaleString('en') }}</dd>
      </template>
      <dt>Crop size</dt>
      <dd>{{ Object.values(shapeOf(dataset)).join(' × ') }}</dd>
      <dt>Test split by</dt>
      <dd>{{ dataset.splitBy.test ?? 'none' }}</dd>
    </dl>
    <p v-if="dataset.mayLeak" class="warning">{{ OLD_SPLIT_WARNING }}</p>
    <p v-for="warning in dataset.warnings" :key="warning" class="warning">{{ warning }}</p>
  </section>
</template>
