import { findOrAddClass, listClasses } from '@main/library/classes';
import { z } from 'zod';
import { displayName } from './inputs';
import { defineOperation } from './operation';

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
    run: ({ name }, { library }) => findOrAddClass(library, name),
  }),
};
