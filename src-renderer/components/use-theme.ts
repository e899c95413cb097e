import { usePreferredDark } from '@vueuse/core';
import { computed, type ComputedRef } from 'vue';

const NAMES = ['text', 'muted', 'line', 'raised', 'accent', 'good', 'warning', 'error'] as const;

export type Theme = Record<(typeof NAMES)[number], string> & { isDark: boolean };

/** The style sheet's colours, for canvases, which cannot read them by themselves. */
export function useTheme(): ComputedRef<Theme> {
  const isDark = usePreferredDark();
  return computed(() => {
    const style = getComputedStyle(document.documentElement);
    const colours = Object.fromEntries(NAMES.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    return { ...colours, isDark: isDark.value } as Theme;
  });
}
