<script setup lang="ts">
import { planeOf } from '@main/domain/augmentation/crop';
import { counted, percent } from '@main/domain/wording';
import type { ResultOf } from '@main/operations';
import { useQuery } from '@renderer/backend/use-query';
import ClassChip from '@renderer/components/ClassChip.vue';
import PlaneThumbnail from '@renderer/components/maps/PlaneThumbnail.vue';
import { computed } from 'vue';
import ObjectPhoto from '../ObjectPhoto.vue';

const { card, findingCount } = defineProps<{ card: ResultOf<'track cards'>['cards'][number]; findingCount: number }>();
const { data: views } = useQuery('track card', () => ({ track: card.id }), { editDelayMs: 300 });

const planes = computed(() => {
  if (!views.value) return [];
  const { crop, microDoppler, hasDoppler } = views.value;
  return [
    { name: 'Range-azimuth', plane: planeOf(crop, 1), isShown: true },
    { name: 'Range-Doppler', plane: planeOf(crop, 0), isShown: hasDoppler },
    { name: 'Micro-Doppler', plane: microDoppler, isShown: hasDoppler && card.labels > 1 },
  ].filter(({ isShown }) => isShown);
});
</script>

<template>
  <div class="card">
    <div class="row facts-line">
      <strong>Track {{ card.id }}</strong>
      <ClassChip :of="card.classId" />
      <span class="muted clipped spacer">
        frames {{ card.firstFrame }} to {{ card.lastFrame }}
        <template v-if="card.lengthM && card.widthM"
          >· {{ card.lengthM.toFixed(1) }} × {{ card.widthM.toFixed(1) }} m</template
        >
        <template v-if="card.attributes.length > 0"> · {{ card.attributes.join(', ') }}</template>
      </span>
      <span v-if="findingCount > 0" class="warning">{{ counted(findingCount, 'finding') }}</span>
      <span v-if="card.unconfirmed === 0" class="good">confirmed</span>
      <span v-else class="warning" title="How often it was seen, and how sure a model is of its class">
        unconfirmed, {{ percent(card.sureness) }} sure
      </span>
    </div>
    <div class="views">
      <figure v-for="{ label, cropId, frame } in views?.photos" :key="label">
        <ObjectPhoto v-bind="{ label, cropId }" :class-id="card.classId" />
        <figcaption class="muted clipped">Frame {{ frame }}</figcaption>
      </figure>
      <figure v-for="({ name, plane }, index) in planes" :key="name" :class="{ wide: index === 2 }">
        <PlaneThumbnail :plane="plane" />
        <figcaption class="muted clipped">{{ name }}</figcaption>
      </figure>
    </div>
  </div>
</template>

<style scoped>
.card {
  display: grid;
  grid-template: 24px minmax(0, 1fr) / minmax(0, 1fr);
  gap: 4px;
  padding: 6px 10px;
  border-bottom: 1px solid var(--line);
}
.facts-line {
  gap: 12px;
  white-space: nowrap;
}
.views {
  display: flex;
  gap: 6px;
}
figure {
  display: grid;
  flex: 0 1 120px;
  grid-template: minmax(0, 1fr) 16px / minmax(0, 1fr);
  min-width: 0;
  font-size: 11px;
  text-align: center;
}
.wide {
  flex: 1 1 160px;
}
canvas {
  width: 100%;
  height: 100%;
}
</style>
