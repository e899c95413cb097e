import {
  isInside,
  panned,
  WHOLE_MAP,
  zoomed,
  type Geometry,
  type ScreenPoint,
  type Viewport,
} from '@main/domain/plot/geometry';
import { useEventListener } from '@vueuse/core';
import { shallowRef, type Ref } from 'vue';

const LONGEST_CLICK_PX = 4;
const WHEEL_PX_PER_DOUBLING = 300;

/** Wheel zooms, drag pans, double-click resets. Returns where the pointer is while it is over the map. */
export function useMapPointer(
  canvas: Readonly<Ref<HTMLElement | null>>,
  geometry: Readonly<Ref<Geometry>>,
  viewport: Ref<Viewport>,
  onClick: (point: ScreenPoint, event: PointerEvent) => void,
): Ref<ScreenPoint | undefined> {
  const pointer = shallowRef<ScreenPoint>();
  const pointOf = (event: MouseEvent): ScreenPoint => ({ xPx: event.offsetX, yPx: event.offsetY });
  let drag: { from: ScreenPoint; geometry: Geometry; isPan: boolean } | undefined;

  useEventListener(canvas, 'pointerdown', (event) => {
    if (event.button !== 0 || !isInside(geometry.value, pointOf(event))) return;
    canvas.value?.setPointerCapture(event.pointerId);
    drag = { from: pointOf(event), geometry: geometry.value, isPan: false };
  });
  useEventListener(canvas, 'pointermove', (event) => {
    const point = pointOf(event);
    pointer.value = isInside(geometry.value, point) ? point : undefined;
    if (!drag) return;
    const [rightPx, downPx] = [point.xPx - drag.from.xPx, point.yPx - drag.from.yPx];
    drag.isPan ||= Math.hypot(rightPx, downPx) > LONGEST_CLICK_PX;
    if (drag.isPan) viewport.value = panned(drag.geometry, rightPx, downPx);
  });
  useEventListener(canvas, 'pointerup', (event) => {
    if (drag && !drag.isPan) onClick(drag.from, event);
    drag = undefined;
  });
  useEventListener(canvas, 'pointerleave', () => (pointer.value = undefined));
  useEventListener(canvas, 'dblclick', () => (viewport.value = WHOLE_MAP));
  useEventListener(canvas, 'wheel', (event) => {
    event.preventDefault();
    viewport.value = zoomed(geometry.value, pointOf(event), 2 ** (-event.deltaY / WHEEL_PX_PER_DOUBLING));
  });
  return pointer;
}
