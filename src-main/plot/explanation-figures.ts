import { foldOnto, valueAt } from '@main/domain/axis';
import { VIEWS, type Curves, type Explanation, type ViewName } from '@main/domain/detection/explanation';
import type { Plane } from '@main/domain/plane';
import { shownAxis } from '@main/domain/units';
import type { EChartsOption, LineSeriesOption } from 'echarts';
import { autoLevels } from './colour-map';
import { NEUTRAL_COLOUR } from './detection-marks';
import type { Figure, MapContent } from './figure';

const COLOURS = ['#2f8fd0', '#e69f00'];
/** Nulls and notches would otherwise take most of the colours. */
const WIDEST_SPAN_DB = 45;

/** Each view that the radar gives, with the place marked on it. */
export function explanationFigures(explanation: Explanation): (Figure & { view: ViewName })[] {
  return VIEWS.flatMap((name) => {
    const view = explanation.views[name];
    if (!view) return [];
    return {
      view: name,
      title: view.title,
      ...('plane' in view ? { map: mapOf(view.plane, explanation) } : { chart: chartOf(view, explanation) }),
    };
  });
}

function mapOf(plane: Plane, { spot, spectrogramAt }: Explanation): MapContent {
  const { rows, columns } = plane;
  const [x, y] =
    rows.name === 'Velocity'
      ? [spectrogramAt, foldOnto(rows, spot.velocityMps)]
      : [foldOnto(columns, spot.velocityMps), rows.name === 'Azimuth' ? (spot.azimuthDeg ?? 0) : spot.rangeM];
  const { lowDb, highDb } = autoLevels(plane.valuesDb);
  const levels = rows.name === 'Azimuth' ? { lowDb: Math.max(lowDb, highDb - WIDEST_SPAN_DB), highDb } : undefined;
  return {
    plane,
    levels,
    marks: [{ shape: 'circle', colour: NEUTRAL_COLOUR, radiusPx: 13, x, y, legend: 'The place explained' }],
  };
}

function chartOf({ axis, measure, curves }: Curves, { spot }: Explanation): EChartsOption {
  const { title, scale } = shownAxis(axis);
  const series = curves.map(({ name, values }, index): LineSeriesOption => {
    const data = Array.from(values, (value, bin) => [valueAt(axis, bin) * scale, value]);
    return { type: 'line', name, color: COLOURS[index], showSymbol: false, lineStyle: { width: 1.2 }, data };
  });
  const at = { Velocity: foldOnto(axis, spot.velocityMps), Range: spot.rangeM }[axis.name];
  if (at !== undefined) {
    const all = curves.flatMap(({ values }) => [...values]);
    const ends = [all.reduce((a, b) => Math.min(a, b)), all.reduce((a, b) => Math.max(a, b))].map((value) => [
      at * scale,
      value,
    ]);
    series.push({
      type: 'line',
      color: '#888',
      showSymbol: false,
      silent: true,
      lineStyle: { type: 'dashed', width: 1 },
      tooltip: { show: false },
      data: ends,
    });
  }
  const axisLabel = { showMinLabel: false, showMaxLabel: false, hideOverlap: true };
  return {
    grid: { top: 24, left: 14, right: 20, bottom: 6 },
    legend: { top: 0, itemWidth: 14, itemHeight: 2, icon: 'rect' },
    xAxis: {
      type: 'value',
      name: title,
      nameGap: 22,
      min: 'dataMin',
      max: 'dataMax',
      axisLine: { onZero: false },
      axisLabel,
    },
    yAxis: { type: 'value', name: measure, scale: true, splitNumber: 4, axisLine: { onZero: false } },
    series,
  };
}
