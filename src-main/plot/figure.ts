// Maps and charts as they go into a report: on white, at any size, with a title and a legend.
import type { Plane } from '@main/domain/plane';
import type { Units } from '@main/domain/units';
import type { EChartsOption } from 'echarts';
import { init } from 'echarts/core';
import { autoLevels, type ColourMapName, type Levels } from './colour-map';
import { plotArea, WHOLE_MAP, type Viewport } from './geometry';
import { paintMark, type Mark } from './marks';
import { paintMap } from './paint-map';
import { PLOT_FONT, type Painter } from './painter';
import { svgPainter } from './svg-painter';

export interface MapContent {
  plane: Plane;
  marks: Mark[];
  levels?: Levels;
  colourMap?: ColourMapName;
  viewport?: Viewport;
  aspect?: number;
  units?: Units;
}

export type Figure = { title: string } & ({ map: MapContent } | { chart: EChartsOption });

export interface FigureSize {
  widthPx: number;
  heightPx: number;
  /** How much lines and text are enlarged. By default they grow with the figure. */
  scale?: number;
}

/** The part of a canvas that the window's and the headless one share. */
export interface Surface {
  getContext(kind: '2d'): unknown;
  toDataURL(): string;
}

export interface Studio {
  canvas(widthPx: number, heightPx: number): Surface;
  bitmap(plane: Plane, levels: Levels, colourMap?: ColourMapName): Surface;
}

export const FIGURE_SIDES_PX = { least: 200, most: 10_000 };
export const USUAL_SIZE: FigureSize = { widthPx: 1280, heightPx: 880 };

const INK = '#222';
const TITLE = { font: PLOT_FONT.replace('11px', 'bold 13px'), heightPx: 26, marginPx: 10 };
const LEGEND = { rowPx: 22, swatchPx: 18, gapPx: 16 };

type Layout = { width: number; height: number; scale: number };

function layoutOf({
  widthPx,
  heightPx,
  scale = Math.max(1, Math.min(widthPx / 640, heightPx / 440)),
}: FigureSize): Layout {
  return { width: widthPx / scale, height: heightPx / scale, scale };
}

/** The title's lines. */
function wrapped(painter: Painter, text: string, width: number): string[] {
  return text
    .split(/\s+/)
    .filter(Boolean)
    .reduce<string[]>((lines, word) => {
      const longer = `${lines.at(-1)} ${word}`;
      return lines.length > 0 && painter.measureText(longer).width <= width ? lines.with(-1, longer) : [...lines, word];
    }, []);
}

/** Gives the height that it takes. */
function paintHead(painter: Painter, title: string, { width, height }: Layout): number {
  painter.fillStyle = '#fff';
  painter.fillRect(0, 0, width, height);
  Object.assign(painter, { font: TITLE.font, fillStyle: INK, textAlign: 'center', textBaseline: 'top' });
  const lines = wrapped(painter, title, width - 2 * TITLE.marginPx).slice(0, 3);
  lines.forEach((line, index) => painter.fillText(line, width / 2, 8 + 16 * index));
  return lines.length > 0 ? TITLE.heightPx + 16 * (lines.length - 1) : 0;
}

/** Along the bottom, in as many rows as it needs. Gives their height. */
function paintLegend(painter: Painter, marks: Mark[], { width, height }: Layout): number {
  Object.assign(painter, { font: PLOT_FONT, textAlign: 'left', textBaseline: 'middle' });
  let [xPx, row] = [TITLE.marginPx, 0];
  const named = new Map(
    marks.flatMap((mark) => (mark.legend && !mark.isSelected ? [[mark.legend, mark] as const] : [])),
  );
  const entries = [...named].map(([name, mark]) => {
    const lengthPx = LEGEND.swatchPx + 5 + painter.measureText(name).width;
    if (xPx > TITLE.marginPx && xPx + lengthPx > width) [xPx, row] = [TITLE.marginPx, row + 1];
    xPx += lengthPx + LEGEND.gapPx;
    return { name, mark, row, leftPx: xPx - lengthPx - LEGEND.gapPx };
  });
  const heightPx = entries.length > 0 ? (row + 1) * LEGEND.rowPx + 4 : 0;
  const unit = { name: '', unit: '', length: 1, start: 0, step: 1 } as const;
  for (const { name, mark, row: own, leftPx } of entries) {
    const area = {
      xPx: leftPx,
      yPx: height - heightPx + own * LEGEND.rowPx + 2,
      widthPx: LEGEND.swatchPx,
      heightPx: LEGEND.swatchPx,
    };
    // Marks are coloured to show on a map, not on paper.
    painter.fillStyle = '#3b2d6b';
    painter.fillRect(area.xPx, area.yPx, area.widthPx, area.heightPx);
    const { shape, colour, isDashed } = mark;
    paintMark(
      painter,
      { area, viewport: WHOLE_MAP, rows: unit, columns: unit },
      { shape, colour, isDashed, radiusPx: shape === 'dot' ? 3 : undefined, x: 0, y: 0 },
    );
    painter.fillStyle = INK;
    painter.fillText(name, leftPx + LEGEND.swatchPx + 5, area.yPx + area.heightPx / 2);
  }
  return heightPx;
}

function paintBody(
  painter: Painter,
  map: MapContent,
  { width, height, scale }: Layout,
  topPx: number,
  studio: Studio,
): void {
  const { plane, marks, levels = autoLevels(plane.valuesDb), colourMap = 'viridis', viewport = WHOLE_MAP } = map;
  const area = plotArea(width - 6, height - topPx - paintLegend(painter, marks, { width, height, scale }), map.aspect);
  const geometry = {
    area: { ...area, xPx: area.xPx + 6, yPx: area.yPx + topPx },
    viewport,
    rows: plane.rows,
    columns: plane.columns,
  };
  paintMap(painter, {
    geometry,
    bitmap: studio.bitmap(plane, levels, colourMap),
    levels,
    colourMap,
    marks,
    textColour: INK,
    units: map.units,
  });
}

const AXIS = { nameLocation: 'middle', nameTextStyle: { color: INK }, axisLabel: { color: INK, fontSize: 11 } };
const ON_PAPER = {
  color: ['#56b4e9', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#0072b2', '#999933'],
  textStyle: { fontFamily: PLOT_FONT.replace('11px ', '').replaceAll('"', "'"), fontSize: 11 },
  line: { symbol: 'circle', symbolSize: 5 },
  valueAxis: AXIS,
  logAxis: AXIS,
  categoryAxis: AXIS,
};

/** The legend gets rows of its own under the plot, so that it covers no curve. */
function onPaper(onScreen: EChartsOption, painter: Painter, { width }: Layout): EChartsOption {
  const option = { ...onScreen };
  delete option.tooltip;
  painter.font = PLOT_FONT;
  const names = [
    ...new Set([option.series ?? []].flat().flatMap(({ name }) => (name && option.legend ? String(name) : []))),
  ];
  let [rows, usedPx] = [0, Infinity];
  for (const name of names) {
    const lengthPx = painter.measureText(name).width + 40;
    [rows, usedPx] = usedPx + lengthPx > width - 20 ? [rows + 1, lengthPx] : [rows, usedPx + lengthPx];
  }
  const legend = {
    show: rows > 0,
    bottom: 4,
    itemWidth: 16,
    itemHeight: 8,
    itemGap: 12,
    textStyle: { color: INK, fontSize: 11 },
  };
  return {
    ...option,
    animation: false,
    legend,
    grid: {
      left: 16,
      right: 24,
      top: 10,
      bottom: 10,
      outerBounds: { left: 8, right: 8, top: 0, bottom: 6 + 22 * rows },
    },
  };
}

/** Needs the caller to have registered ECharts' canvas renderer and the chart's parts. */
export function figureCanvas(figure: Figure, size: FigureSize, studio: Studio): Surface {
  const layout = layoutOf(size);
  const canvas = studio.canvas(size.widthPx, size.heightPx);
  const painter = canvas.getContext('2d') as Painter & { scale(x: number, y: number): void };
  painter.scale(layout.scale, layout.scale);
  const topPx = paintHead(painter, figure.title, layout);
  if ('map' in figure) paintBody(painter, figure.map, layout, topPx, studio);
  else {
    const [plot, room] = [studio.canvas(1, 1), { width: layout.width, height: layout.height - topPx }];
    const chart = init(plot as never, ON_PAPER, { ...room, devicePixelRatio: layout.scale });
    chart.setOption(onPaper(figure.chart, painter, layout));
    painter.drawImage(plot, 0, topPx, room.width, room.height);
    chart.dispose();
  }
  return canvas;
}

/** Likewise, with its SVG renderer. */
export function figureSvg(figure: Figure, size: FigureSize, studio: Studio): string {
  const layout = layoutOf(size);
  const ruler = studio.canvas(1, 1).getContext('2d') as Painter;
  const painter = svgPainter({
    widthOf: (text, font) => Object.assign(ruler, { font }).measureText(text).width,
    urlOf: (image) => (image as Surface).toDataURL(),
  });
  const topPx = paintHead(painter, figure.title, layout);
  let plot = '';
  if ('map' in figure) paintBody(painter, figure.map, layout, topPx, studio);
  else {
    const chart = init(null, ON_PAPER, {
      renderer: 'svg',
      ssr: true,
      width: layout.width,
      height: layout.height - topPx,
    });
    chart.setOption(onPaper(figure.chart, painter, layout));
    plot = `<g transform="translate(0 ${topPx})">${chart.renderToSVGString()}</g>`;
    chart.dispose();
  }
  const spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"';
  const frame = `width="${size.widthPx}" height="${size.heightPx}" viewBox="0 0 ${layout.width} ${layout.height}"`;
  return `<svg ${spaces} ${frame}>${painter.markup()}${plot}</svg>\n`;
}
