import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Ray, type Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { Material } from './materials';

/** Triangles of one material, as three corners of x (right), y (nose) and z (up) each, in metres. */
export interface MeshPart {
  corners: Float32Array;
  material: Material;
}

export interface Hit {
  point: Vector3;
  /** On the side from which the ray came. */
  normal: Vector3;
  distanceM: number;
  material: Material;
}

/** A mesh ready for tracing, in its own axes. */
export interface Body {
  bounds: Box3;
  hit(from: Vector3, direction: Vector3): Hit | undefined;
}

/** Keeps a ray from meeting again the surface that it leaves, as a share of the body's size. */
const CLEARANCE = 1e-5;

export function bodyOf(parts: MeshPart[]): Body {
  const corners = new Float32Array(parts.reduce((count, part) => count + part.corners.length, 0));
  const materials = new Array<Material>(corners.length / 9);
  let filled = 0;
  for (const part of parts) {
    corners.set(part.corners, filled);
    materials.fill(part.material, filled / 9, (filled + part.corners.length) / 9);
    filled += part.corners.length;
  }
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3));
  // An indirect tree leaves the triangles in their order, and so with their materials.
  const tree = new MeshBVH(geometry, { indirect: true });
  const bounds = new Box3().setFromArray(corners);
  const clearanceM = CLEARANCE * bounds.min.distanceTo(bounds.max);
  const ray = new Ray();
  return {
    bounds,
    hit(from, direction) {
      const found = tree.raycastFirst(ray.set(from, direction), DoubleSide, clearanceM);
      if (!found?.face) return undefined;
      const { normal } = found.face;
      if (normal.dot(direction) > 0) normal.negate();
      return { point: found.point, normal, distanceM: found.distance, material: materials[found.faceIndex ?? 0] };
    },
  };
}
