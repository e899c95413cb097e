import { usualBodyOf } from '@main/domain/labels/bodies';

export function raddetClassOf(className: string): string {
  return className === 'pedestrian' ? 'person' : className === 'cyclist' ? 'bicycle' : className;
}

/** CRUW and CARRADA know three classes. Other road users go with their nearest, and anything else keeps its name as one word. */
export function roadClassOf(className: string): string {
  const { family } = usualBodyOf(className);
  if (!family) return className.replace(/[^\p{L}\p{N}]+/gu, '_');
  return family === 'vehicle' ? 'car' : className.toLowerCase() === 'pedestrian' ? 'pedestrian' : 'cyclist';
}
