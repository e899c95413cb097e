import { panned, WHOLE_MAP, zoomed, type Geometry, type Viewport } from '@main/domain/plot/geometry';
import { useEventListener } from '@vueuse/core';
import type { Ref } from 'vue';
import { isTabbedTo } from './tabbed';

const PAN_PX = 40;
const ZOOM_FACTOR = 1.5;

function zoomedOnCentre(geometry: Geometry, factor: number): Viewport {
  const { xPx, yPx, widthPx, heightPx } = geometry.area;
  return zoomed(geometry, { xPx: xPx + widthPx / 2, yPx: yPx + heightPx / 2 }, factor);
}

const MOVES: Partial<Record<string, (geometry: Geometry) => Viewport>> = {
  ArrowLeft: (geometry) => panned(geometry, PAN_PX, 0),
  ArrowRight: (geometry) => panned(geometry, -PAN_PX, 0),
  ArrowUp: (geometry) => panned(geometry, 0, PAN_PX),
  ArrowDown: (geometry) => panned(geometry, 0, -PAN_PX),
  '+': (geometry) => zoomedOnCentre(geometry, ZOOM_FACTOR),
  '-': (geometry) => zoomedOnCentre(geometry, 1 / ZOOM_FACTOR),
  '0': () => WHOLE_MAP,
};

/** Pans and zooms a map that the user tabbed to. After a click, the same keys stay the workspace's. */
export function useMapKeys(
  canvas: Readonly<Ref<HTMLElement | null>>,
  geometry: Readonly<Ref<Geometry>>,
  viewport: Ref<Viewport>,
): void {
  useEventListener(canvas, 'keydown', (event) => {
    const move = MOVES[event.key];
    if (!move || event.ctrlKey || event.metaKey || !isTabbedTo(event.target as Element)) return;
    event.stopPropagation();
    viewport.value = move(geometry.value);
  });
}
