import type { Units } from '@main/domain/units';
import type { ColourMapName, Levels } from './colour-map';
import { fineness } from './crowding';
import type { Geometry } from './geometry';
import { paintMark, paintTags, type Mark } from './marks';
import { paintAxes, paintColourBar } from './paint-axes';
import { PLOT_FONT, type Painter } from './painter';

export interface MapPicture {
  geometry: Geometry;
  /** A canvas holding the colourised plane, one pixel a cell. */
  bitmap: object;
  levels: Levels;
  colourMap: ColourMapName;
  marks: Mark[];
  textColour: string;
  units?: Units;
}

/** A heat map with its marks, axes and colour bar. */
export function paintMap(painter: Painter, picture: MapPicture): void {
  const { geometry, levels, colourMap, textColour, units } = picture;
  paintMarked(painter, picture);
  Object.assign(painter, { font: PLOT_FONT, fillStyle: textColour });
  paintAxes(painter, geometry, units);
  paintColourBar(painter, geometry, levels, colourMap);
}

/** The part of a bitmap that is in view, with its marks. */
export function paintMarked(
  painter: Painter,
  { geometry, bitmap, marks }: Pick<MapPicture, 'geometry' | 'bitmap' | 'marks'>,
): void {
  const { area, viewport, rows, columns } = geometry;
  const widthPx = area.widthPx / viewport.width;
  const heightPx = area.heightPx / viewport.height;
  painter.save();
  painter.beginPath();
  painter.rect(area.xPx, area.yPx, area.widthPx, area.heightPx);
  painter.clip();
  // Enlarged cells stay sharp; shrinking without smoothing would drop whole cells.
  painter.imageSmoothingEnabled = widthPx < columns.length || heightPx < rows.length;
  const topPx = area.yPx - (1 - viewport.bottom - viewport.height) * heightPx;
  painter.drawImage(bitmap, area.xPx - viewport.left * widthPx, topPx, widthPx, heightPx);
  const [selected, others] = [marks.filter((mark) => mark.isSelected), marks.filter((mark) => !mark.isSelected)];
  const fine = fineness(geometry, others);
  for (const mark of others) paintMark(painter, geometry, mark, fine);
  for (const mark of selected) paintMark(painter, geometry, mark);
  paintTags(painter, geometry, [...selected, ...others]);
  painter.restore();
}
