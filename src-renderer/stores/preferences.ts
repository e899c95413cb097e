import { METRIC, type Units } from '@main/domain/units';
import type { ColourMapName } from '@main/plot/colour-map';
import { useColorMode, useLocalStorage } from '@vueuse/core';
import { defineStore } from 'pinia';

/** How this user likes to see things, in every library. */
export const usePreferences = defineStore('preferences', () => {
  const mode = useColorMode({ attribute: 'data-theme', storageKey: 'theme', disableTransition: false });
  return {
    theme: mode.store,
    /** The theme, with 'auto' settled by the system. */
    shownTheme: mode.state,
    colourMap: useLocalStorage<ColourMapName>('colour-map', 'viridis'),
    units: useLocalStorage<Units>('units', { ...METRIC }, { mergeDefaults: true }),
  };
});
