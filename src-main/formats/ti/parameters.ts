import { basename, dirname, join, resolve } from 'node:path';
import { type BoardName, placesOn } from '@main/domain/boards';
import { FileError } from '@main/domain/errors';
import type { FmcwFile } from '@main/domain/radar-file';
import { Misfit } from '../arrays/layout';
import { checkRadarDraft, findRadarDraft, strangerWarnings } from '../arrays/radar-file';
import { readHead, withBytes } from '../bytes';
import { requireFrameSize } from '../containers/nd-array';
import { npyWords } from '../containers/npy';
import { ImportQuestion, type ImportRequest } from '../format';
import { extensionOf, findName, isOfAnotherTake, isReadable, list, stemOf, withExtension } from '../listing';
import { decodeText, readSmallFile } from '../text';
import type { Reading } from './capture';
import { readCfg } from './cfg';
import { CAPTURE_AXES, type Parameters, parametersOf } from './configured';
import { captureStem } from './files';
import { readStudioJson, readStudioSetup } from './studio-json';
import { readStudioLog } from './studio-log';
import { readStudioLua } from './studio-lua';
import { readStudioXml } from './studio-xml';

const MAX_CONFIG_BYTES = 16 * 2 ** 20;
const SEARCHED_BYTES = 2 ** 18;
const CAPTURE_EXTENSIONS = ['.bin', '.dat', '.raw', '.pcap', '.pcapng'];
const SUFFIXES = ['.cfg', '.mmwave.json', '_LogFile.txt'];
/** Other programs write such files too, and Studio's say less than its JSON and log. */
const WEAKER_SUFFIXES = ['.lua', '.xml', '.txt'];

/** From the request, a radar file beside the capture, or TI's own files there. Nothing for data of another format. */
export function findParameters(path: string, request: ImportRequest): Parameters | undefined {
  const isCapture = CAPTURE_EXTENSIONS.includes(extensionOf(path));
  const found = isCapture ? parametersFor(path, request) : parametersForWords(path, request);
  return found && request.board ? onBoard(found, request.board) : found;
}

export function onBoard({ radarFile, laterSubframes, ...rest }: Parameters, board: BoardName): Parameters {
  const placed = (file: FmcwFile): FmcwFile => ({ ...file, ...placesOn(board) });
  return { ...rest, radarFile: placed(radarFile), laterSubframes: laterSubframes?.map(placed), boards: undefined };
}

function parametersFor(path: string, request: ImportRequest): Parameters | undefined {
  const given = !request.radar && request.config && readConfig(resolve(request.config));
  if (given) return given;
  const draft = findRadarDraft(path, request);
  if (!draft) return configBeside(path);
  if (draft.fields.kind !== 'fmcw' || draft.fields.dataType !== undefined) return undefined;
  // A card writes loop after loop; samples in any other order are a raw file that lacks its dataType.
  const { axes } = draft.fields;
  if (Array.isArray(axes) && axes.filter((axis) => axis !== 'frame').indexOf('loop') > 0) return undefined;
  const radarFile = checkRadarDraft({ ...draft, fields: { ...draft.fields, axes: CAPTURE_AXES } });
  return radarFile.kind === 'fmcw' ? { radarFile, expected: {}, warnings: draft.warnings } : undefined;
}

/** An array of the card's words, as they came: its rows are too long to be a chirp's samples, and hold whole ones of I and Q. */
function parametersForWords(path: string, request: ImportRequest): Parameters | undefined {
  const words = extensionOf(path) === '.npy' ? withBytes(path, npyWords) : undefined;
  if (!words) return undefined;
  const given = !request.radar && request.config ? readConfig(resolve(request.config)) : undefined;
  const draft = given ? undefined : findRadarDraft(path, request);
  if (draft) return draft.fields.captureLayout ? parametersFor(path, request) : undefined;
  const found = given ?? configBeside(path);
  const { samples = 1, isRealSampled } = found?.radarFile ?? {};
  if (!found || isRealSampled || words.rowWords % (2 * samples) !== 0) return undefined;
  return { ...found, expected: { ...found.expected, captureLayout: found.expected.captureLayout ?? 'two-lane' } };
}

/** Told apart by content. Nothing for other JSON, which may be a radar file. */
export function readConfig(path: string): Parameters | undefined {
  const text = decodeText(readSmallFile(path, MAX_CONFIG_BYTES));
  if (/"configUsed"\s*:/.test(text)) return throughSetup(path);
  if (/"mmWaveDevices"\s*:/.test(text)) return parametersOf(path, readStudioJson(path, deviceBeside(path)));
  if (/^\s*[[{]/.test(text) || extensionOf(path) === '.json') return undefined;
  if (text.includes('LVDS lane mode'))
    throw new FileError(path, "this is the recorder's log, which has no chirp parameters. Give the _LogFile.txt.");
  if (extensionOf(path) === '.xml') return parametersOf(path, readStudioXml(path, text));
  if (extensionOf(path) === '.lua') return parametersOf(path, readStudioLua(path, text));
  return parametersOf(path, text.includes('API:') ? readStudioLog(path, text) : readCfg(path, text));
}

/** A radar file that reads the same without the configuration. What the data alone showed is found again. */
export function standalone(
  { radarFile, expected, boards }: Parameters,
  { captureLayout, swapIq } = expected,
): FmcwFile {
  // Where the board is still a question, the file must not answer it.
  const known = boards?.basis === 'unknown' ? { ...radarFile, board: undefined } : radarFile;
  return { ...known, ...(expected.captureLayout && { captureLayout }), ...(expected.swapIq && { swapIq }) };
}

function throughSetup(path: string): Parameters {
  const { configName, device } = readStudioSetup(path);
  const name = findName(list(dirname(path)).files, configName);
  if (!name) throw new FileError(path, `the parameters are in ${configName}, which is not beside it. Copy it here.`);
  const configPath = join(dirname(path), name);
  return parametersOf(configPath, readStudioJson(configPath, device));
}

function setupsIn(folder: string): (ReturnType<typeof readStudioSetup> & { path: string })[] {
  const paths = endingIn(list(folder).files, '.setup.json').map((name) => join(folder, name));
  return paths.map((path) => ({ path, ...readStudioSetup(path) }));
}

function deviceBeside(configPath: string): string | undefined {
  return setupsIn(dirname(configPath)).find(({ configName }) => findName([basename(configPath)], configName))?.device;
}

function endingIn(names: string[], suffix: string): string[] {
  return names.filter((name) => name.toLowerCase().endsWith(suffix.toLowerCase()));
}

/** One that is named after the capture, or whose setup file names it; else the only one, or several that agree. */
export function configBeside(path: string): Parameters | undefined {
  return configIn(dirname(path), path) ?? configAbove(path);
}

/** A folder of takes often has one .cfg for them all. One that has captures of its own keeps it for those. */
function configAbove(path: string): Parameters | undefined {
  const above = dirname(dirname(path));
  const files = isReadable(above) ? list(above).files : [];
  const [name, ...others] = endingIn(files, '.cfg').filter((each) => isConfig(join(above, each)));
  if (!name || others.length > 0 || withExtension(files, [extensionOf(path)]).length > 0) return undefined;
  const found = readConfig(join(above, name));
  found?.warnings.push(
    `The parameters are those of ${name}, one folder up. If it is not this recording's, give the right one.`,
  );
  return found;
}

function isConfig(path: string): boolean {
  const head = withBytes(path, (bytes) => decodeText(readHead(bytes, SEARCHED_BYTES)));
  return (
    /ProfileConfig|apiname_|(profile|chirpComn)Cfg\s+\d/i.test(head) &&
    (extensionOf(path) !== '.txt' || /^\s*frameCfg/im.test(head))
  );
}

function configIn(folder: string, path: string): Parameters | undefined {
  const { files } = list(folder);
  const stems = [stemOf(path), captureStem(path), stemOf(path).replace(/_\d+$/, '')];
  const own = findName(files, ...stems.flatMap((stem) => SUFFIXES.map((suffix) => stem + suffix)));
  if (own) return readConfig(join(folder, own));
  const setups = setupsIn(folder).filter(
    ({ captureNames, configName }) => findName(captureNames, basename(path)) && findName(files, configName),
  );
  if (setups.length === 1) return throughSetup(setups[0].path);

  const taken = new Set(endingIn(files, '.bin').map((name) => captureStem(name).toLowerCase()));
  const free = (suffix: string): string[] =>
    endingIn(files, suffix).filter((name) => {
      const stem = name.slice(0, -suffix.length);
      return findName(stems, stem) ?? (!taken.has(stem.toLowerCase()) && !isOfAnotherTake(stem, captureStem(path)));
    });
  const isOurs = (name: string): boolean => isConfig(join(folder, name));
  const listed = SUFFIXES.flatMap(free);
  // Other programs have .cfg files too. One that lies alone is read, so that its fault is named.
  const usual = listed.filter((name) => listed.length === 1 || extensionOf(name) !== '.cfg' || isOurs(name));
  const weaker = usual.length > 0 ? [] : WEAKER_SUFFIXES.flatMap(free).filter(isOurs);
  const namesake = findName(weaker, ...stems.flatMap((stem) => WEAKER_SUFFIXES.map((suffix) => stem + suffix)));
  const names = namesake ? [namesake] : [...usual, ...weaker];
  const found = names.map((name) => readConfig(join(folder, name)));
  if (new Set(found.map((parameters) => JSON.stringify(parameters?.radarFile))).size <= 1) {
    found[0]?.warnings.push(...strangerWarnings(names[0], path));
    return found[0];
  }
  const cause = `several configurations lie beside it (${names.join(', ')}). Choose one with --config.`;
  throw new ImportQuestion(path, cause, { needs: 'radar' });
}

/** How the parameters say that the samples lie, before these are looked at. */
export function firstReading(path: string, { radarFile, expected }: Parameters): Reading {
  const { samples, loops, txCount = 1, channels, isRealSampled = false, headerBytes = 0, frameBytes } = radarFile;
  const rxCount = radarFile.rxCount ?? (channels && channels / txCount);
  if (!samples || !loops || !rxCount || !Number.isInteger(rxCount)) {
    throw new Misfit(
      'a DCA1000 capture has no shape of its own. Give its TI .cfg or mmWave Studio file, or else samples, loops, rxCount and txCount. Other raw files also need "dataType".',
    );
  }
  if (samples < 4) throw new FileError(path, `a chirp of ${samples} samples has no range. Check the configuration.`);
  requireFrameSize(path, [loops, txCount, rxCount, samples], true);
  const layout = radarFile.captureLayout ?? expected.captureLayout ?? 'two-lane';
  const coding = { adcBits: 16, isOffsetBinary: false, swapIq: false };
  return { layout, isReal: isRealSampled, samples, loops, txCount, rxCount, headerBytes, frameBytes, ...coding };
}
