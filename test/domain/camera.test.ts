import { projectShownPart } from '@main/domain/camera/boxes';
import { project, roughCalibration } from '@main/domain/camera/projection';
import { expect, test } from 'vitest';

const camera = roughCalibration(1000, 800, { fieldOfViewDeg: 90, heightM: 2 });

test('a point 45 degrees right lands on the edge of a 90 degree view, below the horizon by its depression', () => {
  const pixel = project(camera, { rightM: 10, forwardM: 10, upM: 0 });
  expect(pixel.xPx).toBeCloseTo(1000);
  expect(pixel.yPx).toBeCloseTo(400 + (500 * 2) / 10);
});

test('turning and tilting the camera towards a point centres it', () => {
  const turned = { ...camera, yawDeg: 45, tiltDeg: (Math.atan2(2, Math.hypot(10, 10)) * 180) / Math.PI };
  const pixel = project(turned, { rightM: 10, forwardM: 10, upM: 0 });
  expect(pixel.xPx).toBeCloseTo(500);
  expect(pixel.yPx).toBeCloseTo(400);
});

test('a point behind the camera has no pixel', () => {
  expect(project(camera, { rightM: 0, forwardM: -1, upM: 0 })).toBeUndefined();
});

test.each([-1, 1])('a body that leaves the picture at side %d is as tall as its nearest part that shows', (side) => {
  // It reaches from 1 to 9 m ahead, and its inner side meets the edge of the view at 4 m.
  const box = projectShownPart(camera, { rightM: 5 * side, forwardM: 5 }, { lengthM: 8, widthM: 2, headingDeg: 0 }, 3);
  expect(box.bottomPx - box.topPx).toBeCloseTo((500 * 3) / 4);
  expect(side < 0 ? box.leftPx : box.rightPx).toBeCloseTo(500 + 500 * side);
});
