import { counted } from '@main/domain/wording';
import {
  changeClass,
  countUses,
  findClass,
  findOrAddClass,
  listClasses,
  removeClass,
} from '@main/library/labels/classes';
import { undoable } from '@main/library/history';
import { z } from 'zod';
import { requireConsent, yes } from '../consent';
import { displayName } from '../inputs';
import { defineOperation } from '../operation';

const oneClass = z.object({ class: displayName.meta({ title: 'Class', isPositional: true }) });

export const classOperations = {
  'class list': defineOperation({
    summary: 'List the classes',
    kind: 'query',
    input: z.object({}),
    run: (_, { library }) => ({ classes: listClasses(library) }),
  }),

  'class add': defineOperation({
    summary: 'Add a class',
    kind: 'edit',
    input: z.object({ name: displayName.meta({ title: 'Name', isPositional: true }) }),
    run: ({ name }, { library }) =>
      undoable(library, { title: `add the class ${name}` }, () => findOrAddClass(library, name)),
  }),

  'class edit': defineOperation({
    summary: 'Rename or recolour a class; its id stays',
    kind: 'edit',
    input: oneClass.extend({
      name: displayName.optional().meta({ title: 'New name' }),
      colour: z
        .string()
        .regex(/^#[0-9a-f]{6}$/i, 'write it as #rrggbb')
        .optional()
        .meta({ title: 'New colour', description: 'As #rrggbb' }),
    }),
    run(input, { library }) {
      const old = findClass(library, input.class);
      const changed = { id: old.id, name: input.name ?? old.name, colour: input.colour ?? old.colour };
      return undoable(library, { title: `edit the class ${old.name}` }, () => changeClass(library, changed));
    },
  }),

  'class show': defineOperation({
    summary: 'Count the labels and crops of a class',
    kind: 'query',
    input: oneClass,
    run(input, { library }) {
      const found = findClass(library, input.class);
      return { ...found, labels: countUses(library, found.id) };
    },
  }),

  'class merge': defineOperation({
    summary: 'Give all labels of a class to another, and remove it. No id shifts',
    kind: 'edit',
    input: oneClass.extend({ into: displayName.meta({ title: 'The class that stays' }) }),
    run(input, { library }) {
      const [gone, heir] = [input.class, input.into].map((name) => findClass(library, name));
      const labels = countUses(library, gone.id);
      undoable(library, { title: `merge the class ${gone.name} into ${heir.name}` }, () =>
        removeClass(library, gone, heir),
      );
      return { ...heir, labels };
    },
  }),

  'class remove': defineOperation({
    summary: 'Remove a class and delete its labels. No id shifts',
    kind: 'edit',
    input: oneClass.extend({ yes }),
    run(input, { library }) {
      const gone = findClass(library, input.class);
      const labels = countUses(library, gone.id);
      requireConsent(
        input.yes,
        labels > 0 && `This deletes ${counted(labels, 'label')} of "${gone.name}"; imported crops stay, with no class.`,
      );
      undoable(library, { title: `remove the class ${gone.name}` }, () => removeClass(library, gone));
      return { removed: gone.id, labels };
    },
  }),
};
