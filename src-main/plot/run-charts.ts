// Chart options for a run's statistics, drawn alike by the window and by the report.
import type { EChartsOption, LineSeriesOption, XAXisComponentOption } from 'echarts';
import { valueAt } from '@main/domain/axis';
import { pfaText } from '@main/domain/detection/run';
import type { Histogram, OperatingPoint, PdBin, RunStatistics } from '@main/domain/detection/run-statistics';
import type { Sensitivity } from '@main/domain/detection/trial';
import { LONG_RANGE_M, shownAxis } from '@main/domain/units';

export interface ChartedRun {
  statistics: RunStatistics;
  title: string;
  colour: string;
}

export interface Chart {
  title: string;
  /** Absent where there is nothing to draw yet; `absence` then says what is lacking. */
  option?: EChartsOption;
  absence: string;
}

type Point = [x: number, y: number];
type AxisOption = XAXisComponentOption & { position?: undefined };

/** Of the requested Pfa. Further out, one false alarm would flatten the rest of the curve. */
const STRICTEST_CHECKED = 0.99e-3;
const GRID = { left: 14, right: 20, top: 30, bottom: 8 };

function pfaAxis(name: string): AxisOption {
  return { name, type: 'log', axisLabel: { formatter: pfaText, hideOverlap: true } };
}

function shareAxis(name: string): AxisOption {
  return { name, type: 'value', scale: true, max: 1, splitNumber: 4 };
}

function lines(runs: ChartedRun[], pointOf: (point: OperatingPoint) => Point | false): LineSeriesOption[] {
  return runs
    .map(({ statistics, title, colour }): LineSeriesOption & { data: Point[] } => {
      const data = statistics.curve.map(pointOf).filter((point) => point !== false);
      return { type: 'line', name: title, color: colour, symbolSize: 4, data };
    })
    .filter(({ data }) => data.length > 0);
}

function curves(series: LineSeriesOption[], xAxis: AxisOption, yAxis: AxisOption): EChartsOption | undefined {
  if (series.length === 0) return undefined;
  const legend = { type: 'scroll', top: 2, itemWidth: 14, itemHeight: 8 } as const;
  const axes = {
    xAxis: { ...xAxis, nameLocation: 'middle', nameGap: 24 },
    yAxis: { ...yAxis, nameLocation: 'middle' },
  };
  return { grid: GRID, legend, ...axes, series } as EChartsOption;
}

/** A Pfa is drawn only at thresholds where every detection has been judged. */
function isSettled({ undecided, measuredPfa }: OperatingPoint): boolean {
  return undecided === 0 && measuredPfa.value > 0;
}

function curveCharts(runs: ChartedRun[]): Chart[] {
  const strictest = Math.min(...runs.map(({ statistics }) => statistics.pfa)) * STRICTEST_CHECKED;
  const measured = lines(
    runs,
    (point) => isSettled(point) && point.pfa >= strictest && [point.pfa, point.measuredPfa.value],
  );
  const asked = measured.flatMap(({ data }) => (data as Point[]).map(([pfa]) => pfa));
  const ideal = [Math.min(...asked), Math.max(...asked)].map((pfa) => [pfa, pfa]);
  const diagonal: LineSeriesOption = {
    type: 'line',
    color: '#888',
    showSymbol: false,
    lineStyle: { type: 'dashed', width: 1 },
    data: ideal,
  };
  const roc = lines(runs, (point) => isSettled(point) && point.pd !== undefined && [point.measuredPfa.value, point.pd]);
  const precision = lines(runs, ({ pd, precision }) => pd !== undefined && precision !== undefined && [pd, precision]);
  const targetless = 'It needs targets: truth, labels or verdicts.';
  const unsettled = 'It needs a Pfa at which every detection has a verdict, and some are false alarms.';
  return [
    {
      title: 'False-alarm control',
      option: curves(
        asked.length > 0 ? [...measured, diagonal] : [],
        pfaAxis('Requested Pfa'),
        pfaAxis('Measured Pfa'),
      ),
      absence: unsettled,
    },
    {
      title: 'ROC',
      option: curves(roc, pfaAxis('Measured Pfa'), shareAxis('Pd')),
      absence: precision.length > 0 ? unsettled : targetless,
    },
    {
      title: 'Precision and recall',
      option: curves(precision, shareAxis('Recall'), shareAxis('Precision')),
      absence: targetless,
    },
  ];
}

function bars({ axis, counts }: Histogram, colour: string): EChartsOption {
  const { title: name, scale } = shownAxis(axis);
  const at = (bin: number): number => valueAt(axis, bin) * scale;
  const axisLabel = { showMinLabel: false, showMaxLabel: false, hideOverlap: true };
  const [min, max] = [at(-0.5), at(axis.length - 0.5)].sort((a, b) => a - b);
  return {
    grid: { ...GRID, top: 10 },
    xAxis: {
      type: 'value',
      name,
      nameLocation: 'middle',
      nameGap: 24,
      min,
      max,
      axisLabel,
      splitLine: { show: false },
    },
    yAxis: {
      type: 'value',
      name: 'False alarms',
      nameLocation: 'middle',
      minInterval: 1,
      splitNumber: 3,
      axisLine: { onZero: false },
    },
    series: [{ type: 'bar', color: colour, barWidth: '85%', data: counts.map((count, bin) => [at(bin), count]) }],
  };
}

function gatheringCharts({ statistics, colour }: ChartedRun): Chart[] {
  return Object.entries(statistics.gathering).map(([along, histogram]) => ({
    title: `False alarms by ${along}`,
    option: statistics.falseAlarms > 0 ? bars(histogram, colour) : undefined,
    absence: 'No false alarm is known at this Pfa.',
  }));
}

export interface PdCurve {
  title: string;
  colour: string;
  bins: PdBin[];
}

export function pdChart(all: PdCurve[], along: string, scale = 1): EChartsOption | undefined {
  const series = all
    .filter(({ bins }) => bins.length > 0)
    .map(({ title, colour, bins }): LineSeriesOption => {
      return {
        type: 'line',
        name: title,
        color: colour,
        symbolSize: 5,
        data: bins.map(({ at, pd }) => [at * scale, pd]),
      };
    });
  const xAxis: AxisOption = {
    name: along,
    type: 'value',
    scale: true,
    axisLine: { onZero: false },
    axisLabel: { hideOverlap: true },
  };
  return curves(series, xAxis, { name: 'Pd', type: 'value', min: 0, max: 1, axisLine: { onZero: false } });
}

function pdCharts(runs: ChartedRun[]): Chart[] {
  const curvesOf = (key: 'pdByRange' | 'pdBySnr'): PdCurve[] =>
    runs.map((run) => ({ ...run, bins: run.statistics[key] }));
  const { axis } = runs[0].statistics.gathering.range;
  const isLong =
    axis.unit === 'm' && runs.some(({ statistics }) => statistics.pdByRange.some(({ at }) => at >= LONG_RANGE_M));
  const isEstimated = runs.some(({ statistics }) => statistics.isSnrEstimated);
  return [
    {
      title: 'Pd against range',
      option: pdChart(curvesOf('pdByRange'), `Range (${isLong ? 'km' : axis.unit})`, isLong ? 1e-3 : 1),
      absence: 'It needs targets: truth, labels or verdicts.',
    },
    {
      title: 'Pd against SNR',
      option: pdChart(
        curvesOf('pdBySnr'),
        isEstimated ? 'SNR estimated from range (dB)' : 'SNR after integration (dB)',
      ),
      absence: 'It needs truth that states the SNR, or whose targets are mostly found.',
    },
  ];
}

/** Curves of all the runs, and where the first one's false alarms gather. */
export function allCharts(runs: ChartedRun[]): Chart[] {
  const [control, roc, precision] = curveCharts(runs);
  return [...pdCharts(runs), roc, control, precision, ...gatheringCharts(runs[0])];
}

export const ADDED_TARGETS_TITLE = 'Pd of simulated targets added';

export function sensitivityChart(all: Sensitivity[], styleOf: (runId: number) => { colour: string }): EChartsOption {
  const drawn = all.map(({ run, name, points }) => ({ title: name, colour: styleOf(run).colour, bins: points }));
  return pdChart(drawn, 'SNR after integration (dB)') ?? {};
}
