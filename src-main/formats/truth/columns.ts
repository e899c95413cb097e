import { DEGREES_PER_RADIAN } from '@main/domain/axis';
import { FileError } from '@main/domain/errors';
import type { Row, Table } from '../tables/table';
import { plainName } from '../text';

type Units = Record<string, number>;

const [FOOT_M, KNOT_MPS] = [0.3048, 1852 / 3600];
const LENGTHS = { m: 1, metres: 1, meters: 1, km: 1000, ft: FOOT_M, feet: FOOT_M, nm: 1852, nmi: 1852 };
const SPEEDS = {
  mps: 1,
  ms: 1,
  kmh: 1 / 3.6,
  kph: 1 / 3.6,
  mph: 0.44704,
  kn: KNOT_MPS,
  kt: KNOT_MPS,
  kts: KNOT_MPS,
  knots: KNOT_MPS,
};
const ANGLES = { deg: 1, degrees: 1, rad: DEGREES_PER_RADIAN };
const TIMES = {
  s: 1,
  sec: 1,
  seconds: 1,
  ms: 1e-3,
  millisecond: 1e-3,
  milliseconds: 1e-3,
  us: 1e-6,
  min: 60,
  utc: 1,
  local: 1,
};

/** Headings by their letters and digits, the preferred first. One with any other unit matches nothing. */
const HEADINGS = {
  frame: [['frame', 'cpi'], { id: 1, index: 1, idx: 1, no: 1, nr: 1, num: 1, number: 1 }],
  time: [['time', 'timestamp', 'datetime', 'updatetime', 'unixtime', 'gpstime', 'utc', 'epoch', 't', 'seconds'], TIMES],
  // OpenSky repeats a stale position in later rows, and tells when it was really sent.
  sent: [['lastposupdate', 'timeposition', 'lastposition'], {}],
  // Beside a "time" that counts from a log's own start.
  stamp: [['datetime'], { utc: 1 }],
  date: [['date'], { utc: 1, local: 1 }],
  track: [
    ['icao24', 'icao', 'trackid', 'track', 'targetid', 'target', 'objectid', 'object', 'callsign', 'name', 'id'],
    { name: 1, no: 1, number: 1 },
  ],
  range: [['range', 'slantrange', 'distance', 'r'], LENGTHS],
  velocity: [['radialvelocity', 'radialspeed', 'rangerate', 'velocity', 'speed', 'groundspeed', 'v'], SPEEDS],
  azimuth: [['azimuth', 'az', 'angle', 'bearing'], ANGLES],
  snr: [['snr'], { db: 1 }],
  latitude: [['lat', 'latitude'], ANGLES],
  longitude: [['lon', 'lng', 'long', 'longitude'], ANGLES],
  height: [
    ['geoaltitude', 'altitudeabovesealevel', 'alt', 'altitude', 'height', 'heightabovetakeoff', 'ele', 'elevation'],
    LENGTHS,
  ],
  pressureHeight: [['baroaltitude'], LENGTHS],
  course: [['truetrack', 'heading'], ANGLES],
  climb: [['vertrate', 'verticalrate'], SPEEDS],
} satisfies Record<string, [names: string[], units: Units]>;

export type Field = keyof typeof HEADINGS;
/** `scale` turns a cell's number into SI units and degrees. */
export type Columns = Partial<Record<Field, { index: number; scale: number }>>;

const SPELLINGS = Object.entries(HEADINGS).map(([field, [names, units]]) => {
  const spelled = names.flatMap((name) =>
    Object.entries({ '': 1, ...units }).map(([unit, scale]) => ({ heading: name + unit, scale })),
  );
  return [field as Field, spelled] as const;
});
const MOST_TITLE_ROWS = 100;
const NEEDED = '"time_s" or "frame"; and "range_m" with "velocity_mps", or "lat", "lon" and "alt_m"';

function columnsOf(cells: string[]): Columns {
  // DJI's logs name the part of the aircraft first.
  const headings = cells.map((cell) => plainName(cell.replace(/^(OSD|CUSTOM)\./, '')));
  const columns: Columns = {};
  for (const [field, spelled] of SPELLINGS) {
    const found = spelled.find(({ heading }) => headings.includes(heading));
    if (found) columns[field] = { index: headings.indexOf(found.heading), scale: found.scale };
  }
  columns.time ??= columns.sent;
  // Only Airdata's heading: any other time counts from the first frame.
  if (!headings.includes('timemillisecond')) columns.stamp = undefined;
  if (!headings.includes('icao24')) return { ...columns, course: undefined };
  if (!headings.includes('groundspeed')) return columns;
  // The `traffic` library has the course under "track". It saves feet, knots and feet a minute, and renames "lastposupdate".
  const [footM, knotMps, minuteS] = headings.includes('lastposupdate') ? [1, 1, 1] : [FOOT_M, KNOT_MPS, 60];
  const column = (heading: string, scale: number): Columns[Field] =>
    headings.includes(heading) ? { index: headings.indexOf(heading), scale } : undefined;
  return {
    ...columns,
    height: column('geoaltitude', footM),
    pressureHeight: column('altitude', footM),
    velocity: column('groundspeed', knotMps),
    course: column('track', 1),
    climb: column('verticalrate', footM / minuteS),
  };
}

export function findColumns({ path, rows }: Table): { header: Row; columns: Columns } {
  const candidates = rows.slice(0, MOST_TITLE_ROWS).map((header) => ({ header, columns: columnsOf(header.cells) }));
  const found = candidates.find(
    ({ columns: { frame, time, date, range, latitude, longitude } }) =>
      (frame ?? time ?? date) && (range ?? (latitude && longitude)),
  );
  if (found) return found;
  const likeliest = candidates.find(({ columns }) => Object.values(columns).some(Boolean)) ?? candidates.at(0);
  const seen = likeliest ? `its columns are ${likeliest.header.cells.join(', ').slice(0, 300)}` : 'it is empty';
  throw new FileError(path, `${seen}. A table of truth needs ${NEEDED}.`);
}
