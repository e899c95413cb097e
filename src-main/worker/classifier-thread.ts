// Entry of a thread that trains some of an evaluation's classifiers.
import { takeLessons, type SharedCourse } from '@main/classify/train-many';
import { parentPort, workerData } from 'node:worker_threads';

for await (const finished of takeLessons(workerData as SharedCourse)) parentPort?.postMessage(finished);
