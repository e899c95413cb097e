import { InputError } from '@main/domain/errors';
import { findClass, listClasses } from '@main/library/labels/classes';
import type { Library } from '@main/library/library';

/** From a class's id to the one that it has in a dataset, or to null where it is left out. */
export type ClassMap = Map<number, number | null>;

/** Each choice is 'FROM=TO'. A name may hold the sign too, so the longest FROM that is a class holds. */
export function readClassMap(library: Library, choices: string[] = []): ClassMap {
  const names = listClasses(library).map(({ name }) => name.toLowerCase());
  return new Map(
    choices.map((choice) => {
      const signs = [...choice.matchAll(/=/g)].map(({ index }) => index);
      if (signs.length === 0) throw new InputError(`Write "${choice}" as FROM=TO, or as FROM= to leave the class out.`);
      const sign = signs.findLast((index) => names.includes(choice.slice(0, index).toLowerCase())) ?? signs[0];
      const to = choice.slice(sign + 1).trim();
      return [findClass(library, choice.slice(0, sign)).id, to === '' ? null : findClass(library, to).id];
    }),
  );
}

export function withMappedClasses<Crop extends { classId: number | null }>(crops: Crop[], classMap?: ClassMap): Crop[] {
  return crops.flatMap((crop) => {
    const classId = crop.classId === null ? undefined : classMap?.get(crop.classId);
    return classId === undefined ? crop : classId === null ? [] : { ...crop, classId };
  });
}
