import { defaultClassColour, unusedClassName, type ObjectClass } from '@main/domain/labels/classes';
import { InputError } from '@main/domain/errors';
import { unusedName } from '@main/domain/wording';
import { transact, type Library } from '../library';

/** `key` is what other libraries know it by: its first name in lower case, which outlasts renaming. */
export type SharedClass = Omit<ObjectClass, 'id'> & { key: string };

type StoredClass = ObjectClass & SharedClass & { isRemoved: number; mergedInto: number | null };

/** Also the removed ones. */
export function sharedClasses({ db }: Library): StoredClass[] {
  return db
    .prepare<[], StoredClass>(
      'SELECT id, name, colour, sharedKey AS "key", isRemoved, mergedInto FROM classes ORDER BY id',
    )
    .all()
    .map((stored) => ({ ...stored, key: stored.key ?? stored.name.toLowerCase() }));
}

export function listClasses({ db }: Library): ObjectClass[] {
  return db.prepare<[], ObjectClass>('SELECT id, name, colour FROM classes WHERE NOT isRemoved ORDER BY id').all();
}

/**
 * Every id has a name here, so that formats which count classes by position keep the ids. A removed class keeps its
 * name, for the models that know it. Undo can leave an id unused.
 */
export function classNamesById(library: Library): string[] {
  const names: string[] = [];
  for (const { id, name } of sharedClasses(library)) names[id] = name;
  return Array.from(names, (name, id) => name ?? unusedClassName(id));
}

/** A Mac's folder names spell an accented letter as two characters, and a keyboard as one. */
const tidied = (name: string): string => name.trim().normalize();

function lookUp({ db }: Library, name: string, { withRemoved = false } = {}): ObjectClass | undefined {
  return db
    .prepare<[string, number], ObjectClass>('SELECT id, name, colour FROM classes WHERE name = ? AND isRemoved <= ?')
    .get(tidied(name), Number(withRemoved));
}

export function findClass(library: Library, name: string): ObjectClass {
  const found = lookUp(library, name);
  if (found) return found;
  const names = listClasses(library).map((known) => known.name);
  throw new InputError(`There is no class "${name}". Use one of ${names.join(', ')}, or add it with "class add".`);
}

function freeKey(others: SharedClass[], wanted: string): string {
  return unusedName(wanted, (key) => others.some((other) => other.key === key));
}

/** A removed class of that name comes back, with its id. */
export function findOrAddClass(library: Library, name: string, key = tidied(name).toLowerCase()): ObjectClass {
  const { db } = library;
  return transact(library, () => {
    const found = lookUp(library, name, { withRemoved: true });
    if (found) {
      db.prepare('UPDATE classes SET isRemoved = 0, mergedInto = NULL WHERE id = ? AND isRemoved').run(found.id);
      return found;
    }
    const known = sharedClasses(library);
    const id = Math.max(...known.map((other) => other.id)) + 1;
    // Redo would give this id back to the class that undo took it from.
    db.prepare(
      `DELETE FROM historySteps WHERE isUndone AND EXISTS (SELECT 1 FROM historyRows WHERE isUndone AND tableName = 'classes' AND rowKey = ?)`,
    ).run(JSON.stringify({ id }));
    const added = { id, name: tidied(name), colour: defaultClassColour(id) };
    db.prepare('INSERT INTO classes (id, name, colour, sharedKey) VALUES (:id, :name, :colour, ?)').run(
      added,
      freeKey(known, key),
    );
    return added;
  });
}

/** Of the class with that key, or of the one that it was merged into. One that is not here is taken from `offered`. */
export function classIdFor(library: Library, key: string, offered: SharedClass[]): number {
  const own = sharedClasses(library).find((known) => known.key === key);
  if (own && !own.isRemoved) return own.id;
  if (own) return own.mergedInto ?? findOrAddClass(library, own.name).id;
  const { name = key } = offered.find((other) => other.key === key) ?? {};
  const freeName = unusedName(name, (tried) => !!lookUp(library, tried, { withRemoved: true }));
  return findOrAddClass(library, freeName, key).id;
}

/** Labels and imported crops. */
export function countUses({ db }: Library, id: number): number {
  const uses = db.prepare<{ id: number }, number>(
    'SELECT (SELECT count(*) FROM labels WHERE classId = :id) + (SELECT count(*) FROM importedCrops WHERE classId = :id)',
  );
  return uses.pluck().get({ id }) ?? 0;
}

/** A class that is renamed before anything has it is being put to another use, and so gets a new key. */
export function changeClass(library: Library, changed: ObjectClass): ObjectClass {
  const namesake = lookUp(library, changed.name, { withRemoved: true });
  if (namesake && namesake.id !== changed.id) {
    if (lookUp(library, changed.name))
      throw new InputError(`There is already a class "${namesake.name}". Choose another name, or merge the two.`);
    const isTaken = (name: string): boolean => !!lookUp(library, name, { withRemoved: true });
    saveClass(library, { ...namesake, name: unusedName(`${namesake.name} (removed)`, isTaken) }, { keepsKey: true });
  }
  saveClass(library, changed, { keepsKey: countUses(library, changed.id) > 0 || namesake?.id === changed.id });
  return changed;
}

function saveClass(library: Library, { id, name, colour }: ObjectClass, { keepsKey }: { keepsKey: boolean }): void {
  const known = sharedClasses(library);
  const others = known.filter((other) => other.id !== id);
  const key = keepsKey ? known.find((other) => other.id === id)?.key : freeKey(others, tidied(name).toLowerCase());
  library.db
    .prepare('UPDATE classes SET name = ?, colour = ?, sharedKey = ? WHERE id = ?')
    .run(tidied(name), colour, key, id);
}

/** Its labels and crops go to `heir`. Without one, its labels are deleted and its crops lose their class. Call it inside `undoable`. */
export function removeClass(library: Library, { id, name }: ObjectClass, heir?: ObjectClass): void {
  if (heir?.id === id) throw new InputError(`"${name}" cannot be merged into itself. Choose another class.`);
  if (listClasses(library).length === 1) throw new InputError(`"${name}" is the only class. Add another first.`);
  const statements = [
    heir ? 'UPDATE labels SET classId = :heirId WHERE classId = :id' : 'DELETE FROM labels WHERE classId = :id',
    'UPDATE importedCrops SET classId = :heirId WHERE classId = :id',
    'UPDATE classes SET isRemoved = 1, mergedInto = :heirId WHERE :id IN (id, mergedInto)',
    'DELETE FROM cropGuesses WHERE classId = :id',
  ];
  for (const sql of statements) library.db.prepare(sql).run({ id, heirId: heir?.id ?? null });
}
