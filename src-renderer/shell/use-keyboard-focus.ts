import { isTabbedTo, markTabbedTo } from '@renderer/components/tabbed';
import { useActions } from '@renderer/stores/actions';
import { useEventListener } from '@vueuse/core';

/** Tab, Enter and Space are actions in some workspaces. This lets the keyboard alone reach the controls, and leave them. */
export function useKeyboardFocus(): void {
  let lastKey = '';
  useEventListener('keydown', (event) => (lastKey = event.key), { capture: true });
  // A menu or dialog that closes hands the focus back, so a control that was tabbed to stays so until it is clicked.
  useEventListener('focusin', (event) => {
    const target = event.target as HTMLElement;
    markTabbedTo(target, (lastKey === 'Tab' || isTabbedTo(target)) && target.matches(':focus-visible'));
  });
  useActions([
    { id: 'view.focus', menu: 'View', label: 'Enter or leave the controls', keys: ['F6'], run: toggleFocus },
  ]);
}

function toggleFocus(): void {
  const focused = document.activeElement as HTMLElement;
  if (isTabbedTo(focused)) return focused.blur();
  const first = document.querySelector<HTMLElement>('main :is(button, select, input):enabled');
  first?.focus({ focusVisible: true });
  if (first) markTabbedTo(first, true);
}
