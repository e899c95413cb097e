import { BOARDS } from '@main/domain/boards';
import type { FmcwRadar } from '@main/domain/radar';
import type { FmcwFile } from '@main/domain/radar-file';
import { type EchoCell, echoCellsOf, type Focus, focusOf, noFocus } from '@main/signal/focus';
import {
  bestOf,
  challengersOf,
  doubtersOf,
  FEWEST_LOOPS,
  isSharp,
  leadOf,
  standsStiller,
} from '@main/signal/focus-contest';
import { Misfit } from '../arrays/layout';
import { radarOf } from '../arrays/radar';
import type { Bytes } from '../bytes';
import { type BoardClue, settleBoard } from './boards';
import { frameCountOf, type Reading, strideOf, unbrokenBytes } from './capture';
import { chirpBytes, isBySample, readBlock } from './chirps';
import { type Belief, describeRival, type Rival, rivalsOf } from './rivals';

export interface Doubts {
  boards?: BoardClue;
  plannedFrames?: number;
  /** Where frames begin is known. */
  isStartKnown: boolean;
  /** The user wants it read as it is. */
  isPinned: boolean;
}

const MOST_LOOPS = 32;
const USUAL_RECEIVERS = 4;
/** Four receivers and three transmitters. */
const LONGEST_ROUND = 12;
const AS_IT_IS = 'Set "headerBytes" to 0 to read it as it is.';
const CHECK = "Check that the configuration is this capture's.";

export function radarFor({ radarFile, reading }: Belief, warnings: string[] = []): FmcwRadar {
  const { samples: sample, loops: loop, txCount: tx, rxCount: rx, isReal } = reading;
  return radarOf(radarFile, { lengths: { sample, loop, tx, rx }, isComplex: !isReal }, warnings) as FmcwRadar;
}

/** The counts, start and board under which the echoes focus. A change is said; a doubt is a `Misfit`. */
export function refocus(bytes: Bytes, belief: Belief, doubts: Doubts, warnings: string[]): Belief {
  const { reading } = belief;
  // What holds no frame is refused for its size.
  if (frameCountOf(bytes, reading) === 0) return belief;
  const focusBy = scorerOf(bytes, belief);
  const boardsFor = (file: FmcwFile): BoardClue | undefined =>
    doubts.boards && {
      ...doubts.boards,
      candidates: doubts.boards.candidates.filter((board) => fitsBoard({ ...file, board })),
    };
  const scored = (rival: Rival): Rival & { focus: Focus } => {
    const files = boardsFor(rival.radarFile)?.candidates.map((board) => ({ ...rival.radarFile, board }));
    return {
      ...rival,
      focus: bestOf((files ?? [rival.radarFile]).map((radarFile) => focusBy({ ...rival, radarFile }))),
    };
  };
  const believed = scored({ ...belief, skippedRows: 0 }).focus;
  const rivals = believed.cells.length > 0 ? rivalsOf(belief, doubts.isStartKnown).map(scored) : [];
  const challengers = challengersOf(believed, () => rivals);
  const doubters = (): Rival[] => {
    const winsTie = (rival: Rival & { focus: Focus }): boolean =>
      leadOf(believed, rival.focus) === 'none' &&
      (standsStiller(rival.focus, believed) || endsFrameEarly(bytes, rival, reading));
    return [...new Set([...doubtersOf(believed, rivals), ...rivals.filter(winsTie)])];
  };
  const options = (challengers.length > 0 ? challengers : doubters())
    .slice(0, 3)
    .map((rival) => describeRival(rival, reading))
    .join(', or with ');
  const recounted = doubts.isPinned ? undefined : countWinner(bytes, challengers, belief, doubts.plannedFrames);
  const shifted = recounted || doubts.isStartKnown ? undefined : startBySize(bytes, belief, challengers);
  if (shifted) {
    warnings.push(`The capture starts in mid-frame; frames are counted from byte ${shifted.headerBytes}. ${AS_IT_IS}`);
    return refocus(bytes, { ...belief, reading: shifted }, { ...doubts, isStartKnown: true }, warnings);
  }
  if (recounted)
    warnings.push(`The echoes focus with ${describeRival(recounted, reading)}, and are read so. ${CHECK} ${AS_IT_IS}`);
  else if (options && doubts.isPinned) warnings.push(`The echoes focus better with ${options}. ${CHECK}`);
  else if (options)
    throw new Misfit(`its echoes do not focus as configured, but do with ${options}. ${CHECK} ${AS_IT_IS}`);

  const settled = recounted ?? belief;
  const boards = boardsFor(settled.radarFile);
  const onBoard = (radarFile: FmcwFile): Focus => focusBy({ ...settled, radarFile, skippedRows: 0 });
  const radarFile = boards ? settleBoard(settled.radarFile, boards, onBoard, warnings) : settled.radarFile;
  return { radarFile, reading: settled.reading };
}

/** Whether every echo is a point as the capture is believed to be, on one of its likely boards. */
export function isInFocus(bytes: Bytes, belief: Belief, boards?: BoardClue): boolean {
  const focusBy = scorerOf(bytes, belief);
  const files = boards?.candidates.map((board) => ({ ...belief.radarFile, board })).filter(fitsBoard);
  return (files ?? [belief.radarFile]).some((radarFile) => isSharp(focusBy({ ...belief, radarFile, skippedRows: 0 })));
}

/** All readings share the range cells of the first chirps, and only number their rows differently. */
function scorerOf(bytes: Bytes, belief: Belief): (rival: Rival) => Focus {
  const { reading } = belief;
  const { rxCount, txCount, loops } = reading;
  // A loop short of the frame, so that a reading which starts later does not run into the next.
  const usedLoops = Math.min(loops > FEWEST_LOOPS ? loops - 1 : loops, MOST_LOOPS);
  const wantedRows = (usedLoops + 1) * Math.max(LONGEST_ROUND, rxCount * txCount);
  const chirps = Math.min(
    Math.ceil(wantedRows / rxCount),
    Math.floor(unbrokenBytes(bytes, reading) / chirpBytes(reading)),
  );
  const cells = cellsAt(bytes, { ...reading, txCount: 1, loops: chirps }, radarFor(belief));
  return (rival) => {
    const round = rival.reading.rxCount * rival.reading.txCount;
    // A much shorter round takes more loops, so as to span as many rows as the fewest of the believed ones.
    const wanted = Math.max(usedLoops, Math.min(usedLoops, FEWEST_LOOPS) * Math.ceil((rxCount * txCount) / round));
    const present = Math.min(wanted, Math.floor((chirps * rxCount - rival.skippedRows) / round));
    if (present < Math.min(loops, FEWEST_LOOPS)) return noFocus(round, cells);
    return focusOf(cells, { ...radarFor(rival), loops: present }, (channel, loop) => {
      const row = rival.skippedRows + loop * round + channel;
      return (row % rxCount) * chirps + Math.floor(row / rxCount);
    });
  };
}

function cellsAt(bytes: Bytes, reading: Reading, radar: FmcwRadar, like?: EchoCell[]): EchoCell[] {
  return echoCellsOf(
    readBlock(bytes, reading.headerBytes, reading),
    radar,
    like?.map(({ bin }) => bin),
  );
}

/** A mover's phase jumps over the pause between two frames. So it shows a rival's frame that ends within the believed one. */
function endsFrameEarly(bytes: Bytes, rival: Rival, believed: Reading): boolean {
  const { headerBytes, txCount } = rival.reading;
  const stride = strideOf(rival.reading);
  if (stride >= strideOf(believed) || 2 * stride > bytes.size - headerBytes) return false;
  const loops = Math.min(rival.reading.loops, MOST_LOOPS);
  const reading = { ...rival.reading, loops };
  const radar = radarFor({ ...rival, reading });
  const within = cellsAt(bytes, reading, radar);
  const start = headerBytes + stride - (loops >> 1) * txCount * chirpBytes(reading);
  const across = cellsAt(bytes, { ...reading, headerBytes: start }, radar, within);
  return leadOf(focusOf(within, radar), focusOf(across, radar)) === 'clear';
}

function fitsBoard({ board, transmitters = [] }: FmcwFile): boolean {
  return !board || transmitters.every((number) => (number ?? 1) <= BOARDS[board].tx.across.length);
}

/** Other counts are taken only where the size bears them out, and no places of antennas were given for the old ones. */
function countWinner(bytes: Bytes, challengers: Rival[], believed: Belief, plannedFrames?: number): Rival | undefined {
  // Four receivers look much like two transmitters with two, and are far more usual.
  const usual = challengers.filter(({ reading }) => reading.rxCount === USUAL_RECEIVERS);
  const [winner, ...others] = believed.reading.rxCount < USUAL_RECEIVERS && usual.length > 0 ? usual : challengers;
  if (!winner || others.length > 0 || winner.skippedRows > 0) return undefined;
  const { reading } = winner;
  const frames = (bytes.size - reading.headerBytes) / strideOf(reading);
  const fillsFile = !reading.frameBytes && Number.isInteger(frames) && frames === (plannedFrames ?? frames);
  return fillsFile && !believed.radarFile.elementPositions ? winner : undefined;
}

/** A recording that began late still ends with a whole frame. Whole frames are compared, so a break within one shows. */
function startBySize(bytes: Bytes, belief: Belief, challengers: Rival[]): Reading | undefined {
  const { reading } = belief;
  const { headerBytes, layout, rxCount, txCount } = reading;
  const spare = (bytes.size - headerBytes) % strideOf(reading);
  const shifted = { ...reading, headerBytes: headerBytes + spare };
  const spareRows = (spare * rxCount) / chirpBytes(reading);
  if (spare === 0 || spareRows % (isBySample(layout) ? rxCount : 1) !== 0 || frameCountOf(bytes, shifted) === 0)
    return undefined;
  const rowInLoop = spareRows % (txCount * rxCount);
  if (rowInLoop > 0 && challengers.some(({ skippedRows }) => skippedRows === rowInLoop)) return shifted;

  // The frame that overlaps the shifted one most holds most nearly the same scene.
  const nearest = Math.min(Math.round(spare / strideOf(reading)), frameCountOf(bytes, reading) - 1);
  const radar = radarFor(belief);
  const cells = cellsAt(bytes, { ...reading, headerBytes: headerBytes + nearest * strideOf(reading) }, radar);
  const lead = leadOf(focusOf(cellsAt(bytes, shifted, radar, cells), radar), focusOf(cells, radar));
  return lead === 'clear' || (lead === 'possible' && rowInLoop > 0) ? shifted : undefined;
}
