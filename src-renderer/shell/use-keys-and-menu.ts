import { bridge } from '@renderer/backend/call';
import { isEnabled, keyName, useActionStore } from '@renderer/stores/actions';
import { useEventListener, watchDebounced } from '@vueuse/core';
import { matchKeybindingPress, parseKeybinding } from 'tinykeys';

const TEXT_FIELDS = 'textarea, input:not([type=checkbox], [type=radio], [type=range])';
const MENU_SETTLING_MS = 100;

function isDialogOpen(): boolean {
  return document.querySelector('dialog[open]') !== null;
}

/** Whether the key belongs to the focused control and not to an action. */
function isForControl(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  if (target.matches(TEXT_FIELDS)) return true;
  if (target.matches('select, [type=range]') && event.key.startsWith('Arrow')) return true;
  // Someone who tabbed to a control works it with these keys; someone who clicked it has moved on.
  return (
    ['Enter', ' ', 'Tab'].includes(event.key) && target.matches(':is(button, select, input, summary)[data-tabbed]')
  );
}

/** Connects the actions on offer to the keyboard and the native menu bar. */
export function useKeysAndMenu(): void {
  const actions = useActionStore();

  let lastKey = '';
  useEventListener('keydown', (event) => {
    lastKey = event.key;
    if (isDialogOpen() || isForControl(event)) return;
    const isPressed = (keys: string): boolean => matchKeybindingPress(event, parseKeybinding(keys)[0]);
    const action = actions.all.findLast((offered) => offered.keys.some(isPressed) && isEnabled(offered));
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || action.repeats) action.run();
  });
  // By the time of a key press :focus-visible holds for clicked controls too, so note it when focus arrives. It also
  // holds when a menu or dialog that was closed by key hands the focus back to the button that opened it.
  useEventListener('focusin', (event) => {
    const target = event.target as HTMLElement;
    const isTabbed = lastKey === 'Tab' || target.hasAttribute('data-tabbed');
    target.toggleAttribute('data-tabbed', isTabbed && target.matches(':focus-visible'));
  });

  const menuEntries = (): string =>
    JSON.stringify(
      actions.all.map((action) => {
        const { id, menu, label, keys } = action;
        return { id, menu, label, accelerator: keys.map(keyName)[0], isEnabled: isEnabled(action) };
      }),
    );
  watchDebounced(menuEntries, (entries) => bridge.request('setMenu', JSON.parse(entries)), {
    debounce: MENU_SETTLING_MS,
    immediate: true,
  });
  bridge.on('menuChosen', (id) => isDialogOpen() || actions.all.find((action) => action.id === id)?.run());
}
