import type { MenuEntry } from '@main/domain/bridge';
import { Menu, type MenuItemConstructorOptions } from 'electron';

const isMac = process.platform === 'darwin';

const BUILT_IN: Record<string, MenuItemConstructorOptions[]> = {
  File: [{ role: isMac ? 'close' : 'quit' }],
  Edit: [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }],
  View: [{ role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }],
};

/** The menu bar mirrors the actions that the window offers at the moment. */
export function setMenu(entries: MenuEntry[], onChosen: (id: string) => void): void {
  const titles = [...new Set([...Object.keys(BUILT_IN), ...entries.map(({ menu }) => menu)])];
  titles.sort((a, b) => Number(a === 'Help') - Number(b === 'Help'));
  const menus = titles.map((title): MenuItemConstructorOptions => {
    const actions = entries
      .filter(({ menu }) => menu === title)
      .map(({ id, label, accelerator, isEnabled }) => ({
        label: label.replaceAll('&', '&&'),
        // The page handles the keys, since it knows when the user is typing. macOS would take them regardless.
        accelerator: isMac ? undefined : accelerator,
        registerAccelerator: false,
        enabled: isEnabled,
        click: () => onChosen(id),
      }));
    const builtIn = BUILT_IN[title] ?? [];
    const divider = actions.length > 0 && builtIn.length > 0 ? [{ type: 'separator' as const }] : [];
    return { label: title, submenu: [...actions, ...divider, ...builtIn] };
  });
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...menus] : menus));
}
