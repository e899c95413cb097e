import { bridge } from '@renderer/backend/call';
import { isTabbedTo } from '@renderer/components/tabbed';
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
  if (!isTabbedTo(target)) return false;
  if (event.key.startsWith('Arrow')) return target.matches('[role=separator]');
  return (
    event.key === 'Tab' || (['Enter', ' '].includes(event.key) && target.matches('button, select, input, summary'))
  );
}

/** Connects the actions on offer to the keyboard and the native menu bar. */
export function useKeysAndMenu(): void {
  const actions = useActionStore();

  useEventListener('keydown', (event) => {
    if (isDialogOpen() || isForControl(event)) return;
    const isPressed = (keys: string): boolean => matchKeybindingPress(event, parseKeybinding(keys)[0]);
    const action = actions.all.findLast((offered) => offered.keys.some(isPressed) && isEnabled(offered));
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || action.repeats) action.run();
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
