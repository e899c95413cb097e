import { useActions } from '@renderer/stores/actions';
import { useDisplay } from '../display';
import { useEdits } from '../edits';
import { useSelection } from '../selection';
import { useTour } from '../tracks/tour';
import { useTracks } from '../tracks/tracks';

/** The keys are CVAT's, where it has one. */
export function useLabelActions(): void {
  const [display, selection, edits] = [useDisplay(), useSelection(), useEdits()];
  const [tour, tracks] = [useTour(), useTracks()];

  function cancel(): void {
    const menu = document.querySelector<HTMLElement>(':popover-open:not([popover=manual])');
    if (menu) return menu.hidePopover();
    selection.select();
    tour.end();
    tracks.mergingId = undefined;
  }

  useActions([
    { id: 'label.next', menu: 'Label', label: 'Next object or match', keys: ['Tab'], run: () => selection.cycle(1) },
    {
      id: 'label.previous',
      menu: 'Label',
      label: 'Previous object or match',
      keys: ['Shift+Tab'],
      run: () => selection.cycle(-1),
    },
    { id: 'label.deselect', menu: 'Label', label: 'Select nothing', keys: ['Escape'], run: cancel },
    { id: 'label.delete', menu: 'Label', label: 'Delete label', keys: ['Delete', 'Backspace'], run: edits.remove },
    {
      id: 'label.overlays',
      menu: 'View',
      label: 'Hide or show boxes',
      keys: ['h'],
      run: () => (display.hidesOverlays = !display.hidesOverlays),
    },
    {
      id: 'label.clutter',
      menu: 'View',
      label: 'Hide or show clutter',
      keys: ['s'],
      run: () => (display.settings.hidesClutter = !display.settings.hidesClutter),
    },
  ]);
}
