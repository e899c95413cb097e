import type { Dataset, Member } from '@main/domain/dataset';
import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { listClasses } from '@main/library/classes';
import { addDataset, addMembers, requireFreeName } from '@main/library/datasets';
import type { Library } from '@main/library/library';
import { listRecordings } from '@main/library/recordings';
import { findId, type Reference } from '@main/library/references';
import { seededRandom, type Random } from '@main/signal/random';
import { ascending, group } from 'd3-array';
import { gatherCrops, type Source } from './gather';
import { splitCrops } from './split';

export interface DatasetRequest {
  name: string;
  from: Reference[];
  testFrom?: Reference[];
  labelledPerClass?: number;
  planeIndex?: number;
  seed: number;
}

function sourcesOf(library: Library, { from, testFrom = [] }: DatasetRequest): Source[] {
  const [fromIds, testIds] = [from, testFrom].map((references) =>
    references.map((reference) => findId(library, 'recordings', reference)),
  );
  const sources = listRecordings(library)
    .filter(({ id }) => fromIds.includes(id) || testIds.includes(id))
    .map(({ id, name }) => ({ id, name, isForTest: testIds.includes(id) }));
  if (sources.every(({ isForTest }) => isForTest))
    throw new InputError('Every recording is set aside for testing. Name at least one other to train on.');
  return sources.reverse();
}

function hideLabels(members: Member[], keptPerClass: number, random: Random): void {
  const training = members.filter(({ split }) => split === 'train');
  for (const ofClass of group(training, ({ classId }) => classId).values())
    for (const member of random.shuffle(ofClass).slice(keptPerClass)) member.classId = null;
}

function classIdsOf(members: Member[]): number[] {
  return [...new Set(members.flatMap(({ classId }) => classId ?? []))].sort(ascending);
}

function missingClassWarnings(members: Member[], classNames: string[]): string[] {
  const words = { train: 'training', val: 'validation', test: 'test' };
  return Object.entries(words).flatMap(([split, word]) => {
    const present = classIdsOf(members.filter((member) => member.split === split));
    const missing = classIdsOf(members).filter((id) => !present.includes(id));
    if (missing.length === 0) return [];
    const names = missing.map((id) => classNames[id]).join(', ');
    return `The ${word} split has no ${names}. Recordings and tracks are never divided: label more of them.`;
  });
}

/** Pins the sources' crops and classes as they are now, and splits them. */
export async function createDataset(library: Library, request: DatasetRequest, report: Report): Promise<Dataset> {
  const { name, labelledPerClass, planeIndex, seed } = request;
  requireFreeName(library, name);
  const sources = sourcesOf(library, request);
  const { items, planes, warnings } = await gatherCrops(library, sources, planeIndex, report);

  const random = seededRandom(seed);
  const { placed, splitBy } = splitCrops(items, random);
  const members = placed.map(({ source, split, groupName }): Member => ({ ...source, split, groupName }));
  if (labelledPerClass) hideLabels(members, labelledPerClass, random);
  const classIds = classIdsOf(members.filter(({ split }) => split === 'train'));
  if (classIds.length === 0)
    throw new InputError('No labelled crop is left to train on. Add a labelled recording that is not a test one.');

  const classNames: string[] = [];
  for (const { id, name: className } of listClasses(library)) classNames[id] = className;
  const leftOut = items.length - members.length;
  if (leftOut > 0) warnings.push(`Crops left out, because they would tie one split to another: ${leftOut}.`);
  warnings.push(...missingClassWarnings(members, classNames));

  const details = { planes, planeIndex, classNames, classIds, sources, splitBy, labelledPerClass, seed, warnings };
  return addDataset(library, name, details, async (id) => addMembers(library, id, members));
}
