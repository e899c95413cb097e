// What the app remembers from one start to the next, outside any library.
import { readJson } from '@main/formats/text';
import { rename } from '@main/system/rename';
import { app } from 'electron';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { log } from './log';

const memorySchema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }).optional(),
  isMaximised: z.boolean().default(false),
  /** The last one chosen in the window. `--library` holds for one start only. */
  chosenLibrary: z.string().optional(),
  /** Where the last file dialog was answered. */
  lastFolder: z.string().optional(),
  recentLibraries: z.array(z.string()).default([]),
});

export type Memory = z.infer<typeof memorySchema>;

const memoryPath = (): string => join(app.getPath('userData'), 'desktop.json');

export function recall(): Memory {
  try {
    return readJson(memoryPath(), memorySchema);
  } catch {
    return memorySchema.parse({});
  }
}

export function remember(changes: Partial<Memory>): void {
  try {
    writeFileSync(`${memoryPath()}.next`, JSON.stringify({ ...recall(), ...changes }, undefined, 2));
    rename(`${memoryPath()}.next`, memoryPath());
  } catch (error) {
    log(`The window's settings were not saved: ${error}`);
  }
}
