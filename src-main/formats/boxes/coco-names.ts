/** The 80 classes of COCO, in the order in which detectors trained on it number them. */
export const COCO_NAMES = `person, bicycle, car, motorcycle, airplane, bus, train, truck, boat, traffic light,
  fire hydrant, stop sign, parking meter, bench, bird, cat, dog, horse, sheep, cow, elephant, bear, zebra, giraffe,
  backpack, umbrella, handbag, tie, suitcase, frisbee, skis, snowboard, sports ball, kite, baseball bat,
  baseball glove, skateboard, surfboard, tennis racket, bottle, wine glass, cup, fork, knife, spoon, bowl, banana,
  apple, sandwich, orange, broccoli, carrot, hot dog, pizza, donut, cake, chair, couch, potted plant, bed,
  dining table, toilet, tv, laptop, mouse, remote, keyboard, cell phone, microwave, oven, toaster, sink,
  refrigerator, book, clock, vase, scissors, teddy bear, hair drier, toothbrush`.split(/,\s+/);

const ROAD_USERS = ['person', 'bicycle', 'car', 'motorcycle', 'bus', 'truck'];

/** A bare number says nothing, and a radar data set has no use for handbags. */
export function isLeftOutByDefault(className: string): boolean {
  const name = className.trim().toLowerCase();
  return /^\d+$/.test(name) || (COCO_NAMES.includes(name) && !ROAD_USERS.includes(name));
}
