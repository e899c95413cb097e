import { isTabbedTo } from '@renderer/components/tabbed';
import { useActions } from '@renderer/stores/actions';
import { usePanes } from '@renderer/stores/panes';
import { useEventListener } from '@vueuse/core';

const PANE = 'main [data-pane]:not(:has([data-pane]))';
const maximisedPane = (): Element | null => document.querySelector('[data-pane]:popover-open');

/** The pane that the keyboard is in, else the one under the pointer, else the first map. */
function paneInHand(): HTMLElement | null {
  const focused = document.activeElement as HTMLElement;
  return (
    (isTabbedTo(focused) ? focused.closest<HTMLElement>(PANE) : null) ??
    document.querySelector(`${PANE}:hover`) ??
    document.querySelector(`${PANE}:has(canvas)`)
  );
}

export function useMaximising(): void {
  const panes = usePanes();
  // The focus must not wander about unseen behind the maximised pane.
  useEventListener('focusin', ({ target }) => {
    const [shown, focused] = [maximisedPane(), target as Element];
    if (shown && !shown.contains(focused) && focused.closest(PANE)) panes.maximised = undefined;
  });
  useActions([
    {
      id: 'view.maximise',
      menu: 'View',
      label: 'Maximise or restore the pane',
      keys: ['F4'],
      run: () => (panes.maximised = maximisedPane() ? undefined : paneInHand()?.dataset.pane),
    },
  ]);
}
