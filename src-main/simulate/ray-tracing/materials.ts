/** Relative permittivities. The absorber's is the one that gives its 20 dB of loss head on. */
const PERMITTIVITIES = {
  metal: Infinity,
  concrete: 6,
  glass: 5,
  fibreglass: 4,
  plastic: 2.5,
  wood: 2,
  absorber: 1.494,
  sea: 80,
  land: 15,
};

export type Material = keyof typeof PERMITTIVITIES;

export const GROUND_MATERIALS = ['land', 'sea', 'metal'] as const satisfies Material[];
export const BODY_MATERIALS = [
  'metal',
  'concrete',
  'glass',
  'fibreglass',
  'plastic',
  'wood',
  'absorber',
] as const satisfies Material[];

/** Fresnel's coefficient for a thick, lossless layer, with the electric field along its surface. */
export function reflectionOf(material: Material, cosineOfIncidence: number): number {
  const permittivity = PERMITTIVITIES[material];
  if (permittivity === Infinity) return -1;
  const inside = Math.sqrt(permittivity - 1 + cosineOfIncidence ** 2);
  return (cosineOfIncidence - inside) / (cosineOfIncidence + inside);
}
