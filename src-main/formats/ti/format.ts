import { basename, join } from 'node:path';
import type { FmcwFile } from '@main/domain/radar-file';
import { requireFrame, type RecordingDescription } from '@main/domain/recording';
import { Misfit } from '../arrays/layout';
import { type Bytes, readHead } from '../bytes';
import { findCompanions } from '../companions';
import { CONTAINER_EXTENSIONS } from '../containers/open';
import { type Format, ImportQuestion, type ImportRequest, type RecordingFinding, type Source } from '../format';
import { type Listing, withExtension } from '../listing';
import { findEach } from '../several';
import { refuseForeignFile, refuseNonSamples } from '../signatures';
import { makeSource } from '../source';
import { type Reading, strideOf } from './capture';
import { checkReading } from './checks';
import { readBlock } from './chirps';
import type { Parameters } from './configured';
import { captureCandidates, captureStem, isOneCapture, streamOfFiles } from './files';
import type { ChirpHeaders } from './lvds-headers';
import { findParameters, firstReading, standalone } from './parameters';
import { isPcap } from './pcap';
import { isInFocus, radarFor, refocus } from './refocus';
import { checkSize } from './size';
import { inspectStream, openStream } from './stream';

interface Settings {
  description: RecordingDescription;
  reading: Reading;
  chirpHeaders?: ChirpHeaders;
}

const UART_MAGIC = Buffer.from('0201040306050807', 'hex');
const UART_SEARCH_BYTES = 2 ** 16;

/** ADC samples of TI's mmWave radars, as a DCA1000 card records them: no header, no frame marks, no parameters. */
export const tiFormat: Format<Settings> = {
  id: 'ti',
  recognise: (at, request) => findEach(captureCandidates(at), (names) => recogniseFiles(at, names, request)),
  async open({ root, files, settings: { description, reading, chirpHeaders } }) {
    const bytes = openStream(streamOfFiles(root, files), chirpHeaders);
    return {
      description,
      async readFrame(index, { room } = {}) {
        requireFrame(description, index);
        return {
          kind: 'samples',
          iq: readBlock(bytes, reading.headerBytes + index * strideOf(reading), reading, room),
        };
      },
      close() {},
    };
  },
};

async function recogniseFiles(at: Listing, files: string[], request: ImportRequest): Promise<RecordingFinding[]> {
  const root = at.folder;
  const path = join(root, files[0]);
  const parameters = findParameters(path, request);
  if (!parameters) return [];
  // A radar file that says nothing of lanes is meant for the arrays, where there are any.
  const namesLayout = parameters.radarFile.captureLayout ?? parameters.expected.captureLayout;
  if (!namesLayout && withExtension(at.files, CONTAINER_EXTENSIONS).length > 0) return [];
  if (parameters.refusal) throw parameters.refusal;
  const stored = streamOfFiles(root, files);
  if (!isPcap(stored)) refuseOtherKinds(stored);
  try {
    const first = firstReading(path, parameters);
    if (!isOneCapture(root, files, strideOf(first)))
      return await findEach(files, (name) => recogniseFiles(at, [name], request));
    return await inspectSubframes({ root, files, stored }, parameters, request);
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
    const radarFile = standalone(parameters);
    throw new ImportQuestion(path, error.message, { needs: 'parameters', radarFile });
  }
}

/** A visualiser's log may begin in the middle of a packet. */
function refuseOtherKinds(stored: Bytes): void {
  const head = readHead(stored, UART_SEARCH_BYTES);
  const uartStart = head.indexOf(UART_MAGIC);
  refuseForeignFile(stored.path, head.subarray(Math.max(0, uartStart)));
  refuseNonSamples(stored.path, head);
  if (holdsFloats(head)) {
    const cause = 'it holds 32-bit floats, not a DCA1000\'s words. Give "dataType" (cf32_le for I/Q) in a radar file.';
    throw new ImportQuestion(stored.path, cause, { needs: 'radar' });
  }
}

/** Pairs of 16-bit samples, taken for floats, are nearly all absurdly small or large. */
function holdsFloats(head: Buffer): boolean {
  const values = new Float32Array(head.buffer, 0, head.length >> 2).filter((value) => value !== 0);
  const sane = values.filter((value) => Math.abs(value) > 1e-9 && Math.abs(value) < 1e9);
  return sane.length > 0.99 * values.length;
}

interface Capture {
  root: string;
  files: string[];
  stored: Bytes;
}

/** Each subframe of an advanced frame is a recording. The first settles what they share. */
async function inspectSubframes(
  capture: Capture,
  parameters: Parameters,
  request: ImportRequest,
): Promise<RecordingFinding[]> {
  const { laterSubframes = [] } = parameters;
  const first = await inspect(capture, parameters, request);
  if (laterSubframes.length === 0) return [first];
  const { layout: captureLayout, swapIq, headerBytes } = first.source.settings.reading;
  const findings = [first];
  for (const file of laterSubframes) {
    const shared = {
      captureLayout,
      swapIq,
      board: first.radarFile.board,
      headerBytes: headerBytes + (file.headerBytes ?? 0),
    };
    findings.push(
      await inspect(capture, { ...parameters, boards: undefined, radarFile: { ...file, ...shared } }, request),
    );
  }
  return findings.map((finding, index) => ({ ...finding, name: `${finding.name} subframe ${index}` }));
}

type CaptureFinding = RecordingFinding & { source: Source<Settings>; radarFile: FmcwFile };

async function inspect(
  { root, files, stored }: Capture,
  parameters: Parameters,
  request: ImportRequest,
): Promise<CaptureFinding> {
  const { radarFile: given, expected, plannedFrames, boards } = parameters;
  const warnings = [...parameters.warnings];
  const configured = firstReading(stored.path, parameters);
  // Parameters that no radar can have are refused before any samples are judged by them.
  radarFor({ radarFile: given, reading: configured });
  const { bytes, chirpHeaders, firstFrameByte } = inspectStream(stored, configured, warnings);
  const stated = { ...given, headerBytes: given.headerBytes ?? firstFrameByte };
  const checked = checkReading(
    bytes,
    { ...configured, headerBytes: stated.headerBytes ?? 0 },
    { stated, expected, isInFocus: (reading) => isInFocus(bytes, { radarFile: given, reading }, boards) },
    warnings,
  );
  const doubts = {
    boards,
    plannedFrames,
    isStartKnown: stated.headerBytes !== undefined,
    isPinned: given.headerBytes !== undefined,
  };
  const belief = refocus(bytes, { radarFile: given, reading: checked }, doubts, warnings);
  const { reading } = belief;
  const frameCount = checkSize(bytes, reading, plannedFrames, warnings);

  const radarFile = standalone(
    { ...parameters, ...belief, boards: undefined },
    { captureLayout: reading.layout, swapIq: reading.swapIq },
  );
  const description = { radar: radarFor(belief, warnings), frameCount, framePeriodS: given.framePeriodS };
  const found = {
    source: makeSource({ format: 'ti', root, files, settings: { description, reading, chirpHeaders } }),
    description,
    warnings,
  };
  const stem = captureStem(files[0]);
  const name = /^(adc_?data(_0)?|\d+)$/i.test(stem) && (files.length > 1 || /\D/.test(stem)) ? basename(root) : stem;
  const formatTitle = `TI DCA1000 capture, ${reading.layout}`;
  return { kind: 'fmcw', name, formatTitle, radarFile, ...found, ...(await findCompanions(found, request)) };
}
