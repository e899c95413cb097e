import { FileError } from '@main/domain/errors';
import { isInside } from '@main/formats/listing';
import { resolve } from 'node:path';

const granted = new Set<string>();

/** Call with a path that the user picked or dropped. */
export function grantPath(path: string): void {
  granted.add(resolve(path));
}

/** The window may name only what the user picked, or something inside it. */
export function requireGranted(path: string): void {
  if ([...granted].some((root) => isInside(root, path))) return;
  throw new FileError(path, 'pick this file in the dialog, or drop it on the window.');
}
