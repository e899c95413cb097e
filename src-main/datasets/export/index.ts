import type { ExportFormat } from './format';

/** By the word for `--format`. Each is loaded when it is used, to keep start-up quick. */
export const EXPORT_FORMATS: Record<string, () => Promise<ExportFormat>> = {
  npz: async () => (await import('./npz')).npz,
  imagefolder: async () => (await import('./image-folder')).imageFolder,
  mat: async () => (await import('./mat')).mat,
  frames: async () => (await import('./frame-arrays')).cubeFrames,
  points: async () => (await import('./frame-arrays')).pointClouds,
  coco: async () => (await import('./annotators')).coco,
  yolo: async () => (await import('./annotators')).yolo,
  raddet: async () => (await import('./raddet')).raddet,
  cruw: async () => (await import('./cruw')).cruw,
  carrada: async () => (await import('./carrada')).carrada,
};

export function describeFormats(): Promise<(Omit<ExportFormat, 'plan'> & { id: string })[]> {
  return Promise.all(
    Object.entries(EXPORT_FORMATS).map(async ([id, load]) => ({ id, ...(await load()), plan: undefined })),
  );
}
