import { wrapAroundZero } from '@main/domain/axis';
import { fromGround, toGround, type RadarBox } from '@main/domain/place';

export type FramedBox = RadarBox & { frame: number };

/** The box at a frame between two others, for an object that goes straight from one to the other. */
export function interpolateBox(before: FramedBox, after: FramedBox, frame: number, turnMps: number): FramedBox {
  const share = (frame - before.frame) / (after.frame - before.frame);
  const mix = (from: number, to: number): number => from + share * (to - from);
  const [from, to] = [toGround(before), toGround(after)];
  const { rangeM, azimuthDeg } = fromGround({
    rightM: mix(from.rightM, to.rightM),
    forwardM: mix(from.forwardM, to.forwardM),
  });
  return {
    frame,
    rangeM,
    // A scanning radar may count from 0 to 360 degrees.
    azimuthDeg: before.azimuthDeg + wrapAroundZero(azimuthDeg - before.azimuthDeg, 360),
    // One end's speed may be folded by the Doppler limit and the other's not.
    velocityMps: before.velocityMps + share * wrapAroundZero(after.velocityMps - before.velocityMps, turnMps),
    rangeExtentM: mix(before.rangeExtentM, after.rangeExtentM),
    azimuthExtentDeg: mix(before.azimuthExtentDeg, after.azimuthExtentDeg),
    velocityExtentMps: mix(before.velocityExtentMps, after.velocityExtentMps),
  };
}
