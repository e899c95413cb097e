import type { Plane } from '@main/domain/plane';
import { floorOf, type Levels } from '@main/plot/colour-map';
import { useLocalStorage } from '@vueuse/core';
import { defineStore } from 'pinia';
import { ref } from 'vue';

const DEFAULTS = {
  /** The ends of the colour map, over each map's noise floor, so that playback does not flicker. */
  lowDb: 0,
  highDb: 35,
  hidesClutter: true,
  showsDetections: true,
  showsProposals: true,
};

/** How the user likes to see and label frames. It is kept between visits. */
export const useDisplay = defineStore('label-display', () => {
  const settings = useLocalStorage('label-display', { ...DEFAULTS }, { mergeDefaults: true });
  const hidesOverlays = ref(false);

  function levelsOf({ valuesDb }: Plane): Levels {
    const floorDb = floorOf(valuesDb);
    const { lowDb, highDb } = settings.value;
    return { lowDb: floorDb + lowDb, highDb: floorDb + Math.max(highDb, lowDb + 1) };
  }

  return { settings, hidesOverlays, levelsOf, reset: () => (settings.value = { ...DEFAULTS }) };
});
