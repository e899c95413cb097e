import type { Authorship } from '@main/domain/campaign/work';
import { labelNumbers } from '@main/domain/labels/fields';
import type { Label } from '@main/domain/labels/label';
import { changeInOneStep, removeInOneStep } from '@main/labelling/bulk';
import { matchedBox, placeLabel, snappedBox } from '@main/labelling/place-label';
import { cameraOf } from '@main/labelling/camera-model';
import { openScene } from '@main/labelling/scene';
import { editLabel } from '@main/labelling/tracks/keyframes';
import { withAuthors } from '@main/library/campaign/items';
import { findClass, listClasses } from '@main/library/labels/classes';
import { cropReader } from '@main/library/crops';
import { findLabel, listLabels, type LabelChanges } from '@main/library/labels/labels';
import type { Library } from '@main/library/library';
import { groups } from 'd3-array';
import { z } from 'zod';
import { frameRange } from '../inputs';
import { defineOperation } from '../operation';
import {
  anyRecording,
  anyRecordingId,
  className,
  frameOfRecording,
  labelId,
  labelIds,
  optionalPictureBox,
  pictureBox,
  required,
  toCameraBox,
} from './inputs';

export type NamedLabel = Label & Authorship & { label: number; class: string };

function named(library: Library, labels: Label[]): NamedLabel[] {
  const names = new Map(listClasses(library).map(({ id, name }) => [id, name]));
  return labels.map((label) => ({ label: label.id, class: String(names.get(label.classId)), ...label }));
}

export const labelOperations = {
  'label add': defineOperation({
    summary: 'Label a place in a frame; what is left out comes from the radar',
    kind: 'edit',
    input: z.object({
      ...frameOfRecording,
      class: className,
      ...labelNumbers,
      rangeM: required(labelNumbers.rangeM),
      azimuthDeg: required(labelNumbers.azimuthDeg),
      box: optionalPictureBox,
      snap: z.boolean().default(false).meta({ title: 'Move it onto the nearest radar object' }),
    }),
    async run({ recording, frame, class: name, box, snap, ...place }, { library }) {
      const objectClass = findClass(library, name);
      const open = await openScene(library, recording, frame);
      const placed = { ...place, ...(snap && snappedBox(open, place)), cameraBox: box && toCameraBox(box) };
      return named(library, [placeLabel(library, open, objectClass, placed)])[0];
    },
  }),

  'label from-camera': defineOperation({
    summary: 'Label the radar object that a box in the picture shows',
    kind: 'edit',
    input: z.object({ ...frameOfRecording, class: className, box: pictureBox }),
    async run({ recording, frame, class: name, box }, { library }) {
      const objectClass = findClass(library, name);
      const open = await openScene(library, recording, frame);
      const cameraBox = toCameraBox(box);
      const matched = matchedBox(open, await cameraOf(open.recording, frame), cameraBox, objectClass.id);
      return named(library, [placeLabel(library, open, objectClass, { ...matched, cameraBox })])[0];
    },
  }),

  'label list': defineOperation({
    summary: 'List the labels',
    kind: 'query',
    input: z.object({
      recording: anyRecording,
      ...frameRange,
      trackId: z.int().optional().meta({ title: 'Track', flag: 'track' }),
    }),
    run({ recording, ...filter }, { library }) {
      const recordingId = anyRecordingId(library, recording);
      const byRecording = groups(listLabels(library, { ...filter, recordingId }), (label) => label.recordingId);
      return {
        labels: byRecording.flatMap(([id, labels]) => named(library, withAuthors(library, id, 'labels', labels))),
      };
    },
  }),

  'label edit': defineOperation({
    summary: "Move or resize a label's box, which makes it a keyframe",
    kind: 'edit',
    input: z.object({ label: labelId, ...labelNumbers, box: optionalPictureBox }),
    async run({ label, box, ...changes }, { library }) {
      const edited = await editLabel(library, label, { ...changes, ...(box && { cameraBox: toCameraBox(box) }) });
      return named(library, [edited])[0];
    },
  }),

  'label relabel': defineOperation({
    summary: 'Give labels another class, and confirm them',
    kind: 'edit',
    input: z.object({ labels: labelIds, class: className }),
    run({ labels, class: name }, { library }) {
      const changes: LabelChanges = { classId: findClass(library, name).id, isConfirmed: true };
      return { labels: changeInOneStep(library, 'relabel', labels, changes) };
    },
  }),

  'label confirm': defineOperation({
    summary: 'Confirm labels, so that datasets take them',
    kind: 'edit',
    input: z.object({ labels: labelIds }),
    run: ({ labels }, { library }) => ({ labels: changeInOneStep(library, 'confirm', labels, { isConfirmed: true }) }),
  }),

  'label remove': defineOperation({
    summary: 'Delete labels',
    kind: 'edit',
    input: z.object({ labels: labelIds }),
    run: ({ labels }, { library }) => ({ labels: removeInOneStep(library, labels) }),
  }),

  'label crop': defineOperation({
    summary: "A label's stored crop",
    kind: 'query',
    isView: true,
    input: z.object({ label: labelId }),
    run: ({ label }, { library }) => cropReader(library)(findLabel(library, label).cropId),
  }),
};
