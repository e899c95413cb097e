import type { Plane } from '@main/domain/plane';
import {
  detectionMark,
  NEUTRAL_COLOUR,
  objectMark,
  spotMark,
  zoneMark,
  type DetectionMark,
} from '@main/domain/plot/detection-marks';
import { scoreOf, type Detection, type MovingObject, type Run } from '@main/domain/run';
import { isWithinFrames, type Frames } from '@main/domain/verdict';
import { useQuery } from '@renderer/backend/use-query';
import { useClasses } from '@renderer/stores/classes';
import { computed, type ComputedRef } from 'vue';
import { useRuns } from './use-runs';

export interface Overlay {
  /** Those that pass the slider's Pfa. */
  detections: ComputedRef<Detection[]>;
  marksOn(plane: Plane, onlyRun?: Run): DetectionMark[];
}

/** An object is drawn in its class's colour and named, once it has been classified. */
export function useObjectLook(): (object: MovingObject) => { colour: string; text?: string } {
  const classes = useClasses();
  return ({ classId, confidence = 1 }) => {
    const known = classId === undefined ? undefined : classes.find(classId);
    return {
      colour: known?.colour ?? NEUTRAL_COLOUR,
      text: known && `${known.name} ${Math.round(100 * confidence)} %`,
    };
  };
}

/** All that the runs kept is fetched once, so the slider filters it without another request. */
export function useOverlay(shownRuns: () => Run[], frames: () => Frames | undefined): Overlay {
  const runs = useRuns();
  const lookOf = useObjectLook();
  const { data } = useQuery('review overlay', () => {
    const [recording, within] = [runs.scene?.id, frames()];
    return recording && within ? { recording, runs: shownRuns().map(({ id }) => id), ...within } : undefined;
  });
  const isShown = ({ frame }: { frame: number }): boolean =>
    isWithinFrames(frame, frames() ?? { firstFrame: 0, lastFrame: -1 });
  const detections = computed(() => {
    const leastScores = new Map(shownRuns().map((run) => [run.id, scoreOf(runs.pfaOf(run))]));
    const passes = ({ runId, score }: Detection): boolean => score >= (leastScores.get(runId) ?? Infinity);
    return data.value?.detections.filter((found) => passes(found) && isShown(found)) ?? [];
  });

  function detectionMarks(plane: Plane, detection: Detection): DetectionMark[] {
    const { id, runId, object } = detection;
    const style = runs.styleOf(runId);
    const isSelected = id === runs.selectedId;
    // Full marks would hide a map that holds hundreds of them.
    const isCrowded = plane.columns.name === 'CPI' || (runs.scene?.kind === 'fmcw' && !object);
    const peak = detectionMark(
      plane,
      detection,
      isCrowded && !isSelected ? { ...style, shape: 'dot' } : style,
      isSelected,
    );
    return object ? [{ ...objectMark(plane, object, lookOf(object)), detection }, peak] : [peak];
  }

  function marksOn(plane: Plane, onlyRun?: Run): DetectionMark[] {
    const isUndetected = (verdictId?: number): boolean =>
      verdictId !== undefined && !detections.value.some((found) => found.verdictId === verdictId);
    const missed = data.value?.targets.filter((target) => isShown(target) && isUndetected(target.verdictId)) ?? [];
    const cursor = runs.cursor && isShown(runs.cursor) ? [runs.cursor] : [];
    return [
      ...(runs.scene?.zones ?? []).map((zone) => zoneMark(plane, zone)),
      ...detections.value.flatMap((found) =>
        onlyRun && found.runId !== onlyRun.id ? [] : detectionMarks(plane, found),
      ),
      ...missed.map((spot) => spotMark(plane, spot, { shape: 'cross', colour: NEUTRAL_COLOUR, text: 'missed' })),
      ...cursor.map((spot) => spotMark(plane, spot, { shape: 'crosshair', colour: NEUTRAL_COLOUR })),
    ];
  }

  return { detections, marksOn };
}
