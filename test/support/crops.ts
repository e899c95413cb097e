import { binAxis } from '@main/domain/axis';
import { cropWriter } from '@main/library/crops';
import { transact } from '@main/library/library';
import { seededRandom } from '@main/signal/random';

export const TOY_SHAPE = { planes: 1, rows: 8, columns: 15 };

/** Speckle at -100 dB with a bar in the middle: a dot for class 0, wide for class 2, tall for class 3. */
function toyCrop(classId, random, { planes, rows, columns } = TOY_SHAPE) {
  const [halfHeight, halfWidth] = { 0: [0, 0], 2: [0, 4], 3: [3, 0] }[classId];
  const peakDb = random.uniform(-75, -65);
  const valuesDb = Float32Array.from({ length: planes * rows * columns }, (_, cell) => {
    const [row, column] = [(Math.floor(cell / columns) % rows) - (rows >> 1), (cell % columns) - (columns >> 1)];
    const isObject = Math.abs(row) <= halfHeight && Math.abs(column) <= halfWidth;
    return isObject ? peakDb + random.normal() : -100 + 10 * Math.log10(-Math.log(random.uniform()));
  });
  return { classId, valuesDb };
}

export function toyCrops(count, seed, shape = TOY_SHAPE) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, index) => toyCrop([0, 2, 3][index % 3], random, shape));
}

/** Stores the crops as an imported set in ten takes, and returns the recording's id. */
export function addCropSet(library, name, crops, shape = TOY_SHAPE) {
  const { db } = library;
  const plane = { rows: binAxis('Range', shape.rows), columns: binAxis('Velocity', shape.columns) };
  const writeCrop = cropWriter(library);
  return transact(library, () => {
    const insert = db.prepare(`INSERT INTO recordings (name, kind, frameCount) VALUES (?, 'crops', 0)`);
    const id = Number(insert.run(name).lastInsertRowid);
    const reading = { formatTitle: 'Crops', source: { root: '.', files: [] }, warnings: [], cropShape: shape };
    db.prepare('INSERT INTO readings VALUES (?, ?)').run(id, JSON.stringify(reading));
    crops.forEach(({ classId, valuesDb }, position) => {
      const cropId = writeCrop({ planes: Array(shape.planes).fill(plane), valuesDb });
      db.prepare(
        `INSERT INTO importedCrops (recordingId, position, cropId, classId, groupName, sourceFile)
         VALUES (?, ?, ?, ?, ?, ?)`,
      ).run(id, position, cropId, classId, `take ${Math.floor((10 * position) / crops.length)}`, `${position}.csv`);
    });
    return id;
  });
}
