<script setup lang="ts">
import { Scale } from '@lucide/vue';
import { ARM_TITLES, type ArmName } from '@main/domain/augmentation/gan-evaluation';
import { counted, percent } from '@main/domain/wording';
import EmptyState from '@renderer/components/EmptyState.vue';
import JobProgress from '@renderer/components/JobProgress.vue';
import { useJobs } from '@renderer/stores/jobs';
import { computed, ref } from 'vue';
import AccuracyTable from './AccuracyTable.vue';
import ConfusionMatrix from './ConfusionMatrix.vue';
import CropGrid from './CropGrid.vue';
import RealismVerdict from './RealismVerdict.vue';
import { useGan } from './store';

const [gan, jobs] = [useGan(), useJobs()];
const job = computed(() =>
  jobs.active.find(({ operation, input }) => operation === 'gan evaluate' && input.model === gan.id),
);
const nextStep = computed(() => {
  if (job.value) return '';
  return gan.id ? 'Press Evaluate.' : 'Train a GAN, then evaluate it.';
});
const chosenArm = ref<ArmName>('both');
const evaluation = computed(() => gan.stored?.record.evaluation);
const arm = computed(() => evaluation.value?.arms.find(({ name }) => name === chosenArm.value));
const references = computed(() => ({
  'Training crops': evaluation.value,
  'Held-out crops': evaluation.value?.heldOut,
}));
const sideOfPairs = (side: number): Float32Array[] =>
  gan.stored?.neighbours.filter((_, index) => index % 2 === side) ?? [];
</script>

<template>
  <div v-if="evaluation && !job" class="evaluation">
    <section class="column wide" aria-label="Verdict">
      <h2 :class="evaluation.helps ? 'good' : 'warning'">{{ evaluation.verdict[0] }}</h2>
      <div>
        <p v-for="sentence in evaluation.verdict.slice(1)" :key="sentence">{{ sentence }}</p>
      </div>
      <p v-if="evaluation.recommended">
        <strong>Recommended for export: {{ ARM_TITLES[evaluation.recommended] }}.</strong>
        Of the mixes that you can export, it did best on the validation crops.
      </p>
    </section>
    <section class="column accuracy">
      <h3>
        Balanced accuracy on
        {{ counted(evaluation.testedCrops, `real ${evaluation.split === 'val' ? 'validation' : 'test'} crop`) }}
      </h3>
      <AccuracyTable
        v-model="chosenArm"
        :arms="evaluation.arms"
        :shows-validation="evaluation.split === 'test' && evaluation.recommended !== undefined"
      />
    </section>
    <section class="column">
      <template v-if="arm">
        <h3>{{ ARM_TITLES[arm.name] }}</h3>
        <ConfusionMatrix :confusion="arm.confusion" :class-ids="evaluation.classIds" />
      </template>
    </section>
    <RealismVerdict v-if="evaluation.realism" class="wide" :realism="evaluation.realism" />
    <section class="column wide">
      <h3>Likeness, in a radar classifier's features</h3>
      <p class="muted">
        Coverage is the share of real crops that have a generated one nearby. Distance (KID) is 0 where the two kinds
        are distributed alike. Other real crops show the best that can be expected.
      </p>
      <table>
        <thead>
          <tr>
            <th>Compared with</th>
            <th class="number">Coverage, GAN</th>
            <th class="number">Coverage, other real crops</th>
            <th class="number">Distance, GAN</th>
            <th class="number">Distance, other real crops</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(likeness, title) in references" :key="title">
            <template v-if="likeness">
              <td>{{ title }}</td>
              <td class="number">{{ percent(likeness.coverage, 1) }}</td>
              <td class="number muted">{{ percent(likeness.floor.coverage, 1) }}</td>
              <td class="number">{{ likeness.kid.toFixed(3) }}</td>
              <td class="number muted">{{ likeness.floor.kid.toFixed(3) }}</td>
            </template>
          </tr>
        </tbody>
      </table>
    </section>
    <section class="column wide">
      <h3>Near-copies: {{ percent(evaluation.copiedShare, 1) }}</h3>
      <p class="muted">The generated crops that come closest to a training crop, each above that crop.</p>
      <CropGrid :crops="sideOfPairs(0)" label="Closest generated crops" :columns="6" />
      <CropGrid :crops="sideOfPairs(1)" label="Their nearest real crops" :columns="6" />
    </section>
  </div>
  <EmptyState v-else :title="job ? 'Evaluating the GAN' : 'Does the GAN help?'" :icon="Scale">
    {{ nextStep }} The same classifier is trained with and without generated crops, and tested on real crops that no
    network has seen.
    <template v-if="job" #actions><JobProgress :job="job" /></template>
  </EmptyState>
</template>

<style scoped>
.evaluation {
  display: flex;
  flex-wrap: wrap;
  align-content: start;
  gap: 18px 24px;
  padding: 14px;
  overflow-y: auto;
}
section {
  flex: 1 1 auto;
  gap: 6px;
  overflow-x: auto;
}
.accuracy {
  flex-basis: 530px;
}
.wide {
  flex-basis: 100%;
}
</style>
