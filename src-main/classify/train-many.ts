// One small classifier gains nothing from a second thread, so many of them train side by side, a thread each.
import { canShare, sharedValuesOf } from '@main/datasets/shared-crops';
import type { CropShape } from '@main/domain/augmentation/crop';
import type { Example } from '@main/domain/augmentation/dataset';
import type { Report } from '@main/domain/progress';
import type { OnProgress, Work } from '@main/domain/work';
import { parallelMap, threadsFor } from '@main/jobs/pool';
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
  const values = sharedValuesOf(distinct, course.shape);
  const copies = new Map(distinct.map((one, index) => [one, { classId: one.classId, valuesDb: values[index] }]));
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
  const isWorthThreads = steps >= FEWEST_STEPS_FOR_THREADS && canShare(distinct.length, shape);
  const threads = isWorthThreads ? threadsFor(Math.min(lessons.length, MOST_THREADS)) : 0;
  const task = threads > 0 ? { ...inSharedMemory(course, distinct), isSideBySide: true } : course;
  return Array.fromAsync(
    parallelMap(LESSONS, task, lessons.keys(), { threads, onProgress: (done) => onProgress(done / lessons.length) }),
  );
}
