import { METRIC, type Units } from '@main/domain/units';
import type { ColourMapName } from '@main/plot/colour-map';
import { useColorMode, useLocalStorage } from '@vueuse/core';
import { defineStore } from 'pinia';

export const USUAL_COLOUR_MAP: ColourMapName = 'viridis';

/** How this user likes to see things, in every library. */
export const usePreferences = defineStore('preferences', () => {
  const mode = useColorMode({ attribute: 'data-theme', storageKey: 'theme', disableTransition: false });
  return {
    theme: mode.store,
    /** The theme, with 'auto' settled by the system. */
    shownTheme: mode.state,
    colourMap: useLocalStorage<ColourMapName>('colour-map', USUAL_COLOUR_MAP),
    units: useLocalStorage<Units>('units', { ...METRIC }, { mergeDefaults: true }),
  };
});
