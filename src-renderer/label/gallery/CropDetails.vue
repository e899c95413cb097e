<script setup lang="ts">
import { planeOf } from '@main/domain/augmentation/crop';
import { attributesOf } from '@main/domain/labels/attributes';
import { percent } from '@main/domain/wording';
import { useQuery } from '@renderer/backend/use-query';
import { measure } from '@renderer/components/format';
import HeatMap from '@renderer/components/maps/HeatMap.vue';
import { useClasses } from '@renderer/stores/classes';
import { useNavigation } from '@renderer/stores/navigation';
import { computed, shallowRef, watch } from 'vue';
import CloseUp from '../CloseUp.vue';
import { dimensionsOf } from '../frames/dimensions';
import { ORIGINS } from '../origins';
import type { ShownCrop } from './use-crops';

const { crop } = defineProps<{ crop: ShownCrop }>();
const [classes, navigation] = [useClasses(), useNavigation()];

const { data: nearby } = useQuery('label list', () =>
  crop.labelId === null ? undefined : { recording: crop.recordingId, firstFrame: crop.frame, lastFrame: crop.frame },
);
const label = computed(() => nearby.value?.labels.find(({ id }) => id === crop.labelId));
/** The last picture stays until the next is known, so that the panel does not jump. */
const pictured = shallowRef(label.value);
watch(label, (found) => (pictured.value = found ?? pictured.value));

const planes = computed(() => crop.values.planes.map((_, index) => planeOf(crop.values, index)));
const facts = computed(() => {
  const { recordingId, frame, sourceFile, guessedClassId, confidence, doubt, origin } = crop;
  const recording = navigation.recordings?.find(({ id }) => id === recordingId)?.name;
  const place = label.value;
  const guess = confidence !== null && `${classes.find(Number(guessedClassId))?.name}, ${percent(confidence)} sure`;
  return [
    ['From', `${recording}, ${sourceFile ?? `frame ${frame}`}`],
    [
      'Place',
      place &&
        dimensionsOf(planes.value[0])
          .map(({ centre, unit }) => measure(place[centre], unit))
          .join(' · '),
    ],
    ['Track', crop.trackId],
    ['Marked', place && attributesOf(place).join(', ')],
    ['Origin', ORIGINS[origin]],
    [doubt === null ? 'Suggested' : 'The check says', guess],
  ].filter(([, value]) => value);
});
</script>

<template>
  <CloseUp
    v-if="pictured && crop.labelId !== null"
    :recording="pictured.recordingId"
    :frame="pictured.frame"
    :item="{ ...pictured, box: pictured, label: pictured, isSelected: true }"
  />
  <section aria-label="Crop">
    <dl class="facts">
      <template v-for="[name, value] in facts" :key="String(name)">
        <dt>{{ name }}</dt>
        <dd>{{ value }}</dd>
      </template>
    </dl>
  </section>
  <HeatMap
    v-for="(plane, index) in planes"
    :key="index"
    class="map"
    :title="`${plane.rows.name} and ${plane.columns.name.toLowerCase()}`"
    :plane="plane"
  />
</template>

<style scoped>
.inspector > .map {
  display: grid;
  gap: 0;
  padding: 0;
  aspect-ratio: 3 / 2;
}
</style>
