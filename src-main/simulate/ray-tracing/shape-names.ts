/** Apart from their meshes, so that naming them does not load three.js. */
export const SHAPE_NAMES = ['aircraft', 'drone', 'plate', 'dihedral', 'trihedral', 'sphere'] as const;

export type ShapeName = (typeof SHAPE_NAMES)[number];
