// HDF5 runs as WebAssembly on the real file system. Its two ways out are taken over here: opening and printing.
import type * as H5 from 'h5wasm/node';
import { FileError, InputError } from '@main/domain/errors';
import { resolve } from 'node:path';
import { messageOf } from '../text';

export type Hdf5 = typeof H5;

/** The file named another file, by external storage, an external link or a virtual dataset. */
export class ReachesOut extends FileError {
  constructor(path: string) {
    super(path, 'it keeps its data in other files, which are never read. Save it as one file.');
  }
}

/** EACCES, as Emscripten's system calls expect it. */
const NO_ACCESS = { name: 'ErrnoError', errno: 2 };
const OPEN_FOLDER = 0o200000;
const STANDARD_ERROR = 2;

let call: { path: string; hasReachedOut: boolean; complaints: string } | undefined;
let loading: Promise<Hdf5> | undefined;

/** Compiling the library takes time and memory that no other format should pay. */
export function loadHdf5(): Promise<Hdf5> {
  return (loading ??= import('h5wasm/node').then(async (library) => {
    const { FS } = await library.ready;
    const [open, write] = [FS.open.bind(FS), FS.write.bind(FS)];
    FS.open = (path, flags, ...rest) => {
      if (!call || resolve(path) === resolve(call.path)) return open(path, flags, ...rest);
      // It also looks for a folder of plug-ins, whenever it cannot make sense of a file.
      call.hasReachedOut ||= (Number(flags) & OPEN_FOLDER) === 0;
      throw Object.assign(new Error('Refused.'), NO_ACCESS);
    };
    // Most failures are only printed. The library can throw them instead, but then never closes the file.
    FS.write = (stream, heap, offset, length, ...rest) => {
      if (!call || (stream as { fd?: number }).fd !== STANDARD_ERROR)
        return write(stream, heap, offset, length, ...rest);
      call.complaints += Buffer.from(heap.buffer, heap.byteOffset + offset, length).toString();
      return length;
    };
    return library;
  }));
}

/** Every call into the library goes through this: it may open `path` alone, and whatever it complains of is thrown. */
export function guarded<Result>(path: string, work: () => Result): Result {
  const outer = call;
  const own = (call = { path, hasReachedOut: false, complaints: '' });
  let thrown = '';
  try {
    const result = work();
    if (!own.hasReachedOut && own.complaints === '') return result;
  } catch (error) {
    if (error instanceof InputError) throw error;
    thrown = messageOf(error);
  } finally {
    call = outer;
  }
  if (own.hasReachedOut) throw new ReachesOut(path);
  // The first complaint is a whole call stack, whose innermost entry is the cause.
  const [, first = ''] = own.complaints.split('HDF5-DIAG');
  const cause = [...first.matchAll(/\(\): (.*)/g)].at(-1)?.[1] ?? thrown;
  throw new FileError(path, `its HDF5 content is damaged or cannot be read (${cause}). Copy or save it again.`);
}
