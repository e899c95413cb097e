// One small classifier gains nothing from a second thread, so many of them train side by side, a thread each.
import { cellsOf, inBatches } from '@main/datasets/batches';
import type { CropShape } from '@main/domain/augmentation/crop';
import type { Example } from '@main/domain/augmentation/dataset';
import type { Report } from '@main/domain/progress';
import { type OnProgress, parallelMap, threadsFor, type Work } from '@main/jobs/pool';
import { onnxEngine } from '@main/learning';
import type { Diet } from './batches';
import type { TrainedClassifier } from './classifier';
import { trainClassifier } from './train';

export interface Course {
  shape: CropShape;
  steps: number;
  peakRate?: number;
  /** One for each classifier. */
  lessons: (Diet & { seed: number })[];
}

const MOST_THREADS = 10;
const FEWEST_STEPS_FOR_THREADS = 100;
/** Beyond this, crops stay in the library and are read as they are needed. */
const MOST_SHARED_BYTES = 2 ** 30;
const CROPS_A_BUFFER = 1024;

export const LESSONS: Work<Course & { isSideBySide?: boolean }, number, TrainedClassifier> = {
  name: 'lessons',
  open: ({ lessons, isSideBySide, ...course }) => ({
    run(index, onProgress) {
      const { examples, ...options } = lessons[index];
      const engine = isSideBySide ? onnxEngine({ threads: 1 }) : undefined;
      const report: Report = ({ fraction }) => onProgress(fraction);
      return trainClassifier(examples, { ...course, ...options, engine, report });
    },
  }),
};

function inSharedMemory(course: Course, distinct: Example[]): Course {
  const cells = cellsOf(course.shape);
  const copies = new Map<Example, Example>();
  for (const batch of inBatches(distinct, CROPS_A_BUFFER)) {
    const values = new Float32Array(new SharedArrayBuffer(batch.length * cells * Float32Array.BYTES_PER_ELEMENT));
    batch.forEach((example, index) => {
      values.set(example.valuesDb, index * cells);
      copies.set(example, { classId: example.classId, valuesDb: values.subarray(index * cells, (index + 1) * cells) });
    });
  }
  const shared = (examples: Example[]): Example[] => examples.flatMap((one) => copies.get(one) ?? []);
  const lessons = course.lessons.map(({ examples, taught, ...lesson }) => ({
    ...lesson,
    examples: shared(examples),
    taught: taught && shared(taught),
  }));
  return { ...course, lessons };
}

/** The same classifiers as `trainClassifier` gives one after the other. */
export async function trainClassifiers(course: Course, onProgress: OnProgress): Promise<TrainedClassifier[]> {
  const { shape, steps, lessons } = course;
  const distinct = [...new Set(lessons.flatMap(({ examples, taught = [] }) => examples.concat(taught)))];
  const bytes = distinct.length * cellsOf(shape) * Float32Array.BYTES_PER_ELEMENT;
  const isWorthThreads = steps >= FEWEST_STEPS_FOR_THREADS && bytes <= MOST_SHARED_BYTES;
  const threads = isWorthThreads ? threadsFor(Math.min(lessons.length, MOST_THREADS)) : 0;
  const task = threads > 0 ? { ...inSharedMemory(course, distinct), isSideBySide: true } : course;
  return Array.fromAsync(
    parallelMap(LESSONS, task, lessons.keys(), { threads, onProgress: (done) => onProgress(done / lessons.length) }),
  );
}
