import type { Mark } from '@main/domain/plot/marks';
import type { MapBox } from '@main/domain/plot/picture';
import { useClasses } from '@renderer/stores/classes';
import { useFrame } from './frame';
import type { Item } from './selection';

export interface ItemMark extends Mark {
  item?: Item;
}

const UNLABELLED_COLOUR = '#f2f5f9';
/** With more labels than this, names would hide the objects, and colours must do. */
const MOST_NAMED = 4;
export const DETECTION_COLOUR = '#ff6f91';

/** Labels take their class's colour. Whatever is not confirmed is dashed. */
export function itemMark(item: Item, box: MapBox): ItemMark & MapBox {
  const objectClass = item.classId === undefined ? undefined : useClasses().find(item.classId);
  const isCrowded = useFrame().labels.length > MOST_NAMED;
  return {
    ...box,
    item,
    shape: 'box',
    colour: objectClass?.colour ?? UNLABELLED_COLOUR,
    text: item.isSelected ? (objectClass?.name ?? '?') : isCrowded ? undefined : objectClass?.name,
    isSelected: item.isSelected,
    isDashed: item.label ? !item.label.isConfirmed : !item.isSelected,
  };
}
