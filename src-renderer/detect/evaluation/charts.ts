import type { DetectionEvaluation, Estimate, PdCurve, PfaPoint } from '@main/domain/detection/evaluation';
import { pfaText } from '@main/domain/detection/run';
import { group } from 'd3-array';
import type { EChartsOption, LineSeriesOption } from 'echarts';

/** A curve, and an upright stroke through each point for its interval. Sharing a name, they share a colour. */
function withIntervals<Point extends Estimate>(
  name: string,
  points: Point[],
  xOf: (point: Point) => number | undefined,
  lowest = 0,
): LineSeriesOption[] {
  const isMeasured = points.some(({ low }) => low !== undefined);
  const strokes = points.flatMap((point) =>
    point.low === undefined ? [] : [[xOf(point), Math.max(lowest, point.low)], [xOf(point), point.high], []],
  );
  const data = points.filter(({ value }) => value >= lowest).map((point) => [xOf(point), point.value]);
  const lineStyle = { width: 1.5, type: isMeasured ? 'solid' : 'dashed' } as const;
  return [
    { type: 'line', name, showSymbol: isMeasured, symbolSize: 3, lineStyle, data },
    { type: 'line', name, showSymbol: false, lineStyle: { width: 1 }, tooltip: { show: false }, data: strokes },
  ];
}

export function pdChart(curves: PdCurve[]): EChartsOption {
  return {
    legend: {},
    grid: { top: 52 },
    xAxis: { type: 'value', name: 'SNR in one sample (dB)', scale: true },
    yAxis: { type: 'value', name: 'Pd', min: 0, max: 1 },
    series: curves.flatMap(({ detector, points }) => withIntervals(detector, points, ({ snrDb }) => snrDb)),
  };
}

function pfaChart(
  { emptyCells }: DetectionEvaluation,
  byName: Map<string, PfaPoint[]>,
  axisName: string,
  xOf: (point: PfaPoint) => number | undefined,
): EChartsOption {
  return {
    legend: {},
    xAxis: { type: 'value', name: axisName, scale: true, splitNumber: 3 },
    yAxis: { type: 'log', name: 'Measured Pfa', axisLabel: { formatter: pfaText } },
    series: [...byName].flatMap(([name, points]) => withIntervals(name, points, xOf, 0.5 / emptyCells)),
  };
}

const gated = ({ pfaPoints }: DetectionEvaluation): PfaPoint[] => pfaPoints.filter(({ gate }) => gate !== undefined);

export function gateChart(evaluation: DetectionEvaluation): EChartsOption {
  const points = gated(evaluation).filter(({ levelDb }) => levelDb === 0);
  const calibrated = points.map((point) => ({ ...point, value: point.requestedPfa, low: undefined }));
  const byName = new Map([
    ['Measured', points],
    ['Calibrated', calibrated],
  ]);
  return pfaChart(evaluation, byName, `Threshold on the output, at slope ${evaluation.k}`, ({ gate }) => gate);
}

export function levelChart(evaluation: DetectionEvaluation): EChartsOption {
  const points = gated(evaluation)
    .filter(({ requestedPfa }) => evaluation.pdCurves.some(({ pfa }) => pfa === requestedPfa))
    .toSorted((a, b) => a.levelDb - b.levelDb);
  const byName = group(points, ({ requestedPfa }) => pfaText(requestedPfa));
  return pfaChart(evaluation, byName, 'Noise level (dB)', ({ levelDb }) => levelDb);
}
