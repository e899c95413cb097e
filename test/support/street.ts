import { cubeAxes } from '@main/signal/rad-cube';
import { simulateStreet } from '@main/simulate/street/street';
import { group, least, range } from 'd3-array';

/** Crossing people, echoes that fade away in 8 % of frames, and a car at 20 m/s. */
export function busyStreet(options) {
  return simulateStreet({ frameCount: 300, hasCrossings: true, hasFastCar: true, fadeShare: 0.08, ...options });
}

/** Half of what the array resolves, at its sharpest. */
const AZIMUTH_CELL_DEG = 7;

/** How many times further from an object's centre a place lies than its extent plus one resolution cell allows. */
function missOf(street, place, object, { withSpeed }) {
  const axes = cubeAxes(street.description.radar);
  const miss = (key, extent, cell) => Math.abs(place[key] - object[key]) / (extent / 2 + cell);
  return Math.max(
    miss('rangeM', object.rangeExtentM, axes.range.step),
    miss('azimuthDeg', object.azimuthExtentDeg, AZIMUTH_CELL_DEG),
    withSpeed ? miss('velocityMps', object.velocityExtentMps, axes.velocity.step) : 0,
  );
}

/** What somebody who looks at the picture would take a box to show. */
export function objectAt(street, place) {
  const missBy = (object) => missOf(street, place, object, { withSpeed: false });
  return least(
    street.truth(place.frame, { includesUnseen: true }).filter((object) => missBy(object) <= 1),
    missBy,
  );
}

/** A label is right if an object of its class lies at its range, azimuth and true speed, and has no other label. */
export function scoreLabels(street, labels) {
  const byFrame = group(labels, ({ frame }) => frame);
  let [visible, covered, right] = [0, 0, 0];
  for (const frame of range(street.description.frameCount)) {
    const everyone = street.truth(frame, { includesUnseen: true });
    const labelled = new Set();
    for (const label of byFrame.get(frame) ?? []) {
      const missBy = (object) => missOf(street, label, object, { withSpeed: true });
      const fitting = everyone.filter(
        (object) => object.class === label.class && !labelled.has(object.track) && missBy(object) <= 1,
      );
      if (fitting.length > 0) labelled.add(least(fitting, missBy).track);
    }
    const inView = street.truth(frame);
    visible += inView.length;
    covered += inView.filter(({ track }) => labelled.has(track)).length;
    right += labelled.size;
  }
  return { visible, crops: labels.length, coveredShare: covered / visible, rightShare: right / labels.length };
}
