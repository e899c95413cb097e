// The user's setting, and what was found on each machine: the nodes of a cluster share one home folder.
import { ENGINE_NAMES, ENGINE_SETTINGS, type EngineSetting, type Findings, type GpuEngine } from '@main/domain/engines';
import { InputError } from '@main/domain/errors';
import { rename } from '@main/system/rename';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { enginesFolder } from './parts';
import { machineFingerprint, whyAbsent } from './presence';

const SETTING_FILE = 'setting.json';
const machineFile = (): string => `machine-${encodeURIComponent(hostname())}.json`;

const settingSchema = z.enum(ENGINE_SETTINGS);
const findingSchema = z.object({
  state: z.enum(['works', 'absent', 'failed', 'untested']),
  detail: z.string(),
  timings: z
    .object({ smallStepMs: z.number(), largeStepMs: z.number().optional(), inferenceMs: z.number().optional() })
    .optional(),
});
const machineSchema = z.object({ fingerprint: z.string(), findings: z.record(z.enum(ENGINE_NAMES), findingSchema) });

/** A missing or damaged file holds nothing that cannot be found again. */
function read<Value>(name: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(join(enginesFolder(), name), 'utf8')));
  } catch {
    return undefined;
  }
}

function write(name: string, value: unknown): void {
  const path = join(enginesFolder(), name);
  mkdirSync(enginesFolder(), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(value, undefined, 2));
  rename(`${path}.${process.pid}`, path);
}

export function overridingSetting(): EngineSetting | undefined {
  const given = process.env.RADARDESK_ENGINE;
  if (!given) return undefined;
  const { data } = settingSchema.safeParse(given.trim().toLowerCase());
  if (data) return data;
  throw new InputError(`RADARDESK_ENGINE is "${given}". Set it to one of ${ENGINE_SETTINGS.join(', ')}, or unset it.`);
}

export const currentSetting = (): EngineSetting => overridingSetting() ?? read(SETTING_FILE, settingSchema) ?? 'auto';

export const saveSetting = (setting: EngineSetting): void => write(SETTING_FILE, setting);

export function freshFindings(): Findings {
  const entries = ENGINE_NAMES.map((engine) => {
    if (engine === 'cpu') return [engine, { state: 'works', detail: 'The reference for the others.' }];
    const absence = whyAbsent(engine);
    return [engine, { state: absence ? 'absent' : 'untested', detail: absence ?? 'It is tested on first use.' }];
  });
  return Object.fromEntries(entries);
}

export function rememberedFindings(): Findings {
  const machine = read(machineFile(), machineSchema);
  return machine?.fingerprint === machineFingerprint() ? machine.findings : freshFindings();
}

/** Where the folder cannot be written, the next job tests again. */
export function remember(news: Partial<Findings>): void {
  try {
    write(machineFile(), { fingerprint: machineFingerprint(), findings: { ...rememberedFindings(), ...news } });
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
  }
}

export function rememberCrash(engine: GpuEngine): void {
  remember({ [engine]: { state: 'failed', detail: 'It crashed a job. "radardesk doctor" gives it another chance.' } });
}
