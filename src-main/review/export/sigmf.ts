import { nearestBin } from '@main/domain/axis';
import { InputError } from '@main/domain/errors';
import type { FmcwRadar, PulsedRadar } from '@main/domain/radar';
import type { Detection } from '@main/domain/run';
import { openRecording } from '@main/library/open-recording';
import { pulsedRangeAxis, pulseSamples } from '@main/signal/pulse-axes';
import { detectionLister } from '../listing';
import { reportedDetections, writeJsonStream, type Exported } from './tables';

const NAMESPACE = 'radardesk';

/** From a pulsed echo's start in the first pulse to its end in the last. An FMCW echo fills its frame. */
function samplesOf(radar: PulsedRadar | FmcwRadar, { frame, rangeM }: Detection): { start: number; count: number } {
  if (radar.kind === 'fmcw') {
    const count = radar.loops * radar.txCount * radar.samples;
    return { start: frame * count, count };
  }
  const start = frame * radar.pulses * radar.samples + nearestBin(pulsedRangeAxis(radar), rangeM);
  return { start, count: (radar.pulses - 1) * radar.samples + pulseSamples(radar) };
}

/** SigMF wants annotations in the order of their first samples. */
async function* byFrameAndRange(exported: Exported): AsyncGenerator<Detection> {
  let frame: Detection[] = [];
  const sorted = (): Detection[] => frame.sort((a, b) => a.rangeM - b.rangeM);
  for await (const detection of reportedDetections(exported)) {
    if (detection.frame !== frame[0]?.frame) {
      yield* sorted();
      frame = [];
    }
    frame.push(detection);
  }
  yield* sorted();
}

/** Metadata only. Samples are counted as a receiver records them: frame after frame, pulse after pulse. */
export function writeSigmf(exported: Exported, path: string): Promise<void> {
  const { library, run, pfa } = exported;
  const { name, description } = openRecording(library, run.recordingId);
  const { radar } = description;
  if (radar.kind === 'processed') {
    throw new InputError(`SigMF annotates samples, and "${name}" holds only maps. Export CSV or JSON instead.`);
  }
  const global = {
    'core:version': '1.2.0',
    'core:datatype': 'cf32_le',
    'core:sample_rate': radar.sampleRateHz,
    'core:num_channels': radar.kind === 'pulsed' ? radar.channels : radar.rxCount,
    'core:metadata_only': true,
    'core:description': `Detections in ${name}`,
    'core:extensions': [{ name: NAMESPACE, version: '1.0.0', optional: true }],
    [`${NAMESPACE}:detector`]: run.detector,
    [`${NAMESPACE}:pfa`]: pfa,
  };
  const captures = [
    { 'core:sample_start': 0, 'core:frequency': radar.kind === 'pulsed' ? radar.carrierHz : radar.startHz },
  ];
  const list = detectionLister(library, run);
  const annotationOf = (detection: Detection): object => {
    const { start, count } = samplesOf(radar, detection);
    const { status, note, ...fields } = list(detection);
    return {
      'core:sample_start': start,
      'core:sample_count': count,
      'core:generator': 'RadarDesk',
      'core:label': status,
      'core:comment': note,
      ...Object.fromEntries(Object.entries(fields).map(([key, value]) => [`${NAMESPACE}:${key}`, value])),
    };
  };
  async function* annotations(): AsyncGenerator<object> {
    for await (const detection of byFrameAndRange(exported)) yield annotationOf(detection);
  }
  return writeJsonStream(path, { global, captures }, 'annotations', annotations());
}
