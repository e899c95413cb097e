import { InputError } from '@main/domain/errors';
import type { Finding, ImportRequest } from '@main/formats/format';
import { recognise } from '@main/formats';
import type { Library } from '@main/library/library';
import { findRadar } from '@main/library/radars';
import type { SourceInput } from './inputs';

export function requestOf(library: Library, input: SourceInput): ImportRequest {
  const { path, config, radar, parameters, variable, camera, cameraOffsetS, cameraRateHz, labels } = input;
  if (radar !== undefined && config !== undefined) throw new InputError('Give --radar or --config, not both.');
  const radarFile = parameters ?? (radar === undefined ? undefined : findRadar(library, radar));
  return { path, config, radar: radarFile, variable, camera, cameraOffsetS, cameraRateHz, labels };
}

export async function findRecordings(request: ImportRequest, only?: string[]): Promise<Finding[]> {
  const findings = await recognise(request);
  if (!only) return findings;
  const names = findings.map(({ name }) => name);
  const stranger = only.find((name) => !names.includes(name));
  if (stranger === undefined) return findings.filter(({ name }) => only.includes(name));
  throw new InputError(`${request.path} holds no recording "${stranger}". It holds: ${names.join(', ')}.`);
}
