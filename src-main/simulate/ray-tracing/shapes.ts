import {
  Box3,
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  PlaneGeometry,
  SphereGeometry,
  Vector3,
} from 'three';
import type { MeshPart } from './body';
import type { Material } from './materials';
import type { ShapeName } from './shape-names';

// Reflectors face backwards, so that a radar sees into them while they head away from it.

const ROUND = 24;

function part(material: Material, ...geometries: BufferGeometry[]): MeshPart[] {
  return geometries.map((geometry) => ({
    corners: Float32Array.from(geometry.toNonIndexed().attributes.position.array),
    material,
  }));
}

function upright(width: number, height: number): BufferGeometry {
  return new PlaneGeometry(width, height).rotateX(Math.PI / 2);
}

/** Three squares of 1 m that meet at the origin, with the line between them pointing backwards. */
function trihedral(): BufferGeometry[] {
  const floor = (): BufferGeometry => new PlaneGeometry(1, 1).translate(0.5, 0.5, 0);
  return [floor(), floor().rotateX(Math.PI / 2), floor().rotateY(-Math.PI / 2)].map((face) =>
    face.rotateZ((-3 * Math.PI) / 4).rotateX(Math.asin(1 / Math.sqrt(3))),
  );
}

function aircraft(material: Material): MeshPart[] {
  const swept = (span: number, chord: number, side: number): BufferGeometry =>
    new BoxGeometry(span, chord, 0.15).translate((side * span) / 2, 0, 0).rotateZ(-side * 0.35);
  const sides = [-1, 1];
  return [
    ...part(
      material,
      new CylinderGeometry(0.8, 0.5, 12, ROUND),
      new BoxGeometry(0.15, 1.5, 2.2).translate(0, -5.2, 1.4),
    ),
    ...part(
      material,
      ...sides.flatMap((side) => [swept(6.5, 2.2, side), swept(2.5, 1.1, side).translate(0, -5.2, 0.3)]),
    ),
    ...part(
      material,
      ...sides.map((side) => new CylinderGeometry(0.45, 0.35, 2.4, ROUND).translate(2.3 * side, 0, -0.6)),
    ),
    ...part('fibreglass', new ConeGeometry(0.8, 2.2, ROUND).translate(0, 7.1, 0)),
  ];
}

function drone(material: Material): MeshPart[] {
  const turns = [1, 3, 5, 7].map((eighths) => (eighths * Math.PI) / 4);
  const motor = (): BufferGeometry => new CylinderGeometry(0.03, 0.03, 0.06, ROUND).rotateX(Math.PI / 2);
  return [
    ...part(
      material,
      new BoxGeometry(0.16, 0.26, 0.1),
      ...turns.map((turn) => motor().translate(0.35, 0, 0.03).rotateZ(turn)),
    ),
    ...part('plastic', ...turns.map((turn) => new BoxGeometry(0.3, 0.03, 0.03).translate(0.2, 0, 0).rotateZ(turn))),
  ];
}

export const SHAPES: Record<ShapeName, (material: Material) => MeshPart[]> = {
  aircraft,
  drone,
  plate: (material) => part(material, upright(1, 1)),
  dihedral: (material) =>
    part(
      material,
      ...[1, 3].map((eighths) =>
        upright(1, 1)
          .translate(0.5, 0, 0)
          .rotateZ((-eighths * Math.PI) / 4),
      ),
    ),
  trihedral: (material) => part(material, ...trihedral()),
  sphere: (material) => part(material, new SphereGeometry(0.5, 4 * ROUND, 2 * ROUND)),
};

/** With the middle of its bounding box at the origin, and that box's longest side as given. */
export function centred(parts: MeshPart[], sizeM?: number): MeshPart[] {
  const bounds = boundsOf(parts);
  const middle = bounds.getCenter(new Vector3()).toArray();
  const scale = sizeM === undefined ? 1 : sizeM / sizeOf(parts);
  return parts.map(({ corners, material }) => ({
    material,
    corners: corners.map((value, at) => (value - middle[at % 3]) * scale),
  }));
}

/** From axes with y up and the nose along -z, as modelling programs export them, to ours. */
export function stoodUp(parts: MeshPart[]): MeshPart[] {
  return parts.map(({ corners, material }) => ({
    material,
    corners: corners.map((value, at) => [value, -corners[at + 1], corners[at - 1]][at % 3]),
  }));
}

export function sizeOf(parts: MeshPart[]): number {
  return Math.max(...boundsOf(parts).getSize(new Vector3()).toArray());
}

function boundsOf(parts: MeshPart[]): Box3 {
  return parts.reduce((bounds, { corners }) => bounds.union(new Box3().setFromArray(corners)), new Box3());
}
