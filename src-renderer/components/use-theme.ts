import { usePreferences } from '@renderer/stores/preferences';
import { createSharedComposable } from '@vueuse/core';
import { shallowRef, watch, type Ref } from 'vue';

const NAMES = ['text', 'muted', 'line', 'raised', 'accent', 'good', 'warning', 'error'] as const;

export type Theme = Record<(typeof NAMES)[number], string> & { isDark: boolean };

/** The style sheet's colours, for canvases, which cannot read them by themselves. */
export const useTheme = createSharedComposable((): Readonly<Ref<Theme>> => {
  const preferences = usePreferences();
  function read(): Theme {
    const style = getComputedStyle(document.documentElement);
    const colours = Object.fromEntries(NAMES.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    return { ...colours, isDark: preferences.shownTheme === 'dark' } as Theme;
  }
  const theme = shallowRef(read());
  // Only after a render has the page changed its colours.
  watch(
    () => preferences.shownTheme,
    () => (theme.value = read()),
    { flush: 'post' },
  );
  return theme;
});
