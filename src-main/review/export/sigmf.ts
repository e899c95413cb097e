import { nearestBin } from '@main/domain/axis';
import { InputError } from '@main/domain/errors';
import type { FmcwRadar, PulsedRadar } from '@main/domain/radar';
import type { Spot } from '@main/domain/detection/verdict';
import { SIGMF_DATA, sigmfMetaPath } from '@main/formats/containers/sigmf';
import { sourcePath, sourceState } from '@main/formats/source';
import { readJson } from '@main/formats/text';
import { openRecording, type OpenRecording } from '@main/library/recordings/open';
import { pulsedRangeAxis, pulseSamples } from '@main/signal/pulse-axes';
import { sort } from 'd3-array';
import { resolve } from 'node:path';
import { z } from 'zod';
import { findingsOf, writeJsonStream, type Exported, type Finding } from './tables';

// SigMF 1.2. docs/reference/radardesk.sigmf-ext.md defines the fields of our namespace.

type SampledRadar = PulsedRadar | FmcwRadar;

const metaSchema = z.object({
  global: z.looseObject({
    'core:num_channels': z.number().optional(),
    'core:offset': z.number().optional(),
    'core:extensions': z.array(z.looseObject({ name: z.string() })).optional(),
  }),
  captures: z.array(z.unknown()).default([]),
  annotations: z.array(z.looseObject({ 'core:sample_start': z.number() })).default([]),
});
type Meta = z.infer<typeof metaSchema>;
type Annotation = Meta['annotations'][number];

const NAMESPACE = 'radardesk';
const GENERATOR = 'RadarDesk';
const RECEIVED_ORDER = ['frame', 'loop', 'tx', 'pulse', 'sample'];

const channelsOf = (radar: SampledRadar): number => (radar.kind === 'pulsed' ? radar.channels : radar.rxCount);
const startOf = (annotation: Annotation): number => annotation['core:sample_start'];

/** A SigMF source's own metadata, where it holds its samples in the order in which they were received. */
function sourceMeta({ source, radarFile }: OpenRecording, radar: SampledRadar): Meta | undefined {
  const path = sourcePath(source);
  const metaPath = path.endsWith(SIGMF_DATA) && sourceState(source) === 'present' && sigmfMetaPath(path);
  if (!metaPath) return undefined;
  const meta = readJson(metaPath, metaSchema);
  const places = (radarFile?.axes ?? []).map((axis) => RECEIVED_ORDER.indexOf(axis)).filter((place) => place >= 0);
  const isInOrder = places.join() === sort(places).join();
  return isInOrder && (meta.global['core:num_channels'] ?? 1) === channelsOf(radar) ? meta : undefined;
}

/** Whether `path` is the metadata that an export of this recording's runs starts from. */
export function isOwnMeta(recording: OpenRecording, path: string): boolean {
  const { radar } = recording.description;
  if (radar.kind === 'processed' || !sourceMeta(recording, radar)) return false;
  return resolve(path) === sigmfMetaPath(sourcePath(recording.source));
}

function bareMeta(name: string, radar: SampledRadar): Meta {
  const global = {
    'core:version': '1.2.0',
    'core:datatype': 'cf32_le',
    'core:sample_rate': radar.sampleRateHz,
    'core:num_channels': channelsOf(radar),
    'core:metadata_only': true,
    'core:description': `Detections in ${name}`,
  };
  // A beat signal has no centre frequency.
  const frequency = radar.kind === 'pulsed' ? radar.carrierHz : undefined;
  return { global, captures: [{ 'core:sample_start': 0, 'core:frequency': frequency }], annotations: [] };
}

/** From a pulsed echo's start in the first pulse to its end in the last. An FMCW echo fills its frame. */
function samplesOf(radar: SampledRadar, { frame, rangeM }: Spot): { start: number; count: number } {
  if (radar.kind === 'fmcw') {
    const count = radar.loops * radar.txCount * radar.samples;
    return { start: frame * count, count };
  }
  const start = frame * radar.pulses * radar.samples + nearestBin(pulsedRangeAxis(radar), rangeM);
  return { start, count: (radar.pulses - 1) * radar.samples + pulseSamples(radar) };
}

/** SigMF's names are in snake case, and none may be a keyword of C++ or Python. */
function fieldName(key: string): string {
  return `${NAMESPACE}:${key === 'class' ? 'object_class' : key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)}`;
}

function annotationOf(
  radar: SampledRadar,
  offset: number,
  { spot, row: { status, note, ...fields } }: Finding,
): Annotation {
  const { start, count } = samplesOf(radar, spot);
  return {
    'core:sample_start': offset + start,
    'core:sample_count': count,
    'core:generator': GENERATOR,
    'core:label': status,
    'core:comment': note,
    ...Object.fromEntries(Object.entries(fields).map(([key, value]) => [fieldName(key), value])),
  };
}

/** Samples are counted as a receiver records them: frame after frame, pulse after pulse. */
export function writeSigmf(exported: Exported, path: string): Promise<void> {
  const { library, run, pfa } = exported;
  const recording = openRecording(library, run.recordingId);
  const { radar } = recording.description;
  if (radar.kind === 'processed') {
    throw new InputError(
      `SigMF annotates samples, and "${recording.name}" holds only maps. Export CSV or JSON instead.`,
    );
  }
  const meta = sourceMeta(recording, radar) ?? bareMeta(recording.name, radar);
  const others = (meta.global['core:extensions'] ?? []).filter(({ name }) => name !== NAMESPACE);
  const global = {
    ...meta.global,
    'core:extensions': [...others, { name: NAMESPACE, version: '1.0.0', optional: true }],
    [fieldName('detector')]: run.detector,
    [fieldName('pfa')]: pfa,
  };
  const annotate = (finding: Finding): Annotation => annotationOf(radar, meta.global['core:offset'] ?? 0, finding);
  // The source's own annotations stay, and all go in the order of their first samples.
  async function* annotations(): AsyncGenerator<Annotation> {
    const earlier = sort(
      meta.annotations.filter((own) => own['core:generator'] !== GENERATOR),
      startOf,
    );
    let next = 0;
    for await (const findings of findingsOf(exported)) {
      for (const annotation of sort(findings.map(annotate), startOf)) {
        while (next < earlier.length && startOf(earlier[next]) <= startOf(annotation)) yield earlier[next++];
        yield annotation;
      }
    }
    yield* earlier.slice(next);
  }
  return writeJsonStream(path, { global, captures: meta.captures }, 'annotations', annotations());
}
