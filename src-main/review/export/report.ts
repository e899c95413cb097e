import { allCharts, type Chart } from '@main/plot/run-charts';
import { USUAL_SIZE } from '@main/plot/figure';
import { pfaText } from '@main/domain/detection/run';
import { basisText, headlines, targetTable } from '@main/domain/detection/run-statistics';
import type { Status } from '@main/domain/detection/verdict';
import { frameNoun } from '@main/domain/recording';
import { capitalised } from '@main/domain/wording';
import { InputError } from '@main/domain/errors';
import { openRecording } from '@main/library/recordings/open';
import { listRuns } from '@main/library/runs/runs';
import { readPage } from '@main/library/runs/pages';
import { listStretches, listZones } from '@main/library/runs/verdicts';
import { writeFile } from 'node:fs/promises';
import { gridOf } from '../grid';
import { detectionLister, listedSpot, type Listed } from '../listing';
import { chartedRuns } from './charted';
import { figureBytes } from './figure-file';
import { embeddedImage, html, type Html } from './html';
import { provenance, type Fact } from './provenance';
import styles from './report.css?raw';
import { runPicture } from './run-picture';
import type { Exported } from './tables';

const CHART_SIZE = { widthPx: 520, heightPx: 360 };
const HEADINGS: Record<string, string> = {
  timeS: 'Time (s)',
  rangeM: 'Range (m)',
  rangeBin: 'Range (bin)',
  velocityMps: 'Velocity (m/s)',
  velocityBin: 'Velocity (bin)',
  azimuthDeg: 'Azimuth (°)',
  azimuthBin: 'Azimuth (bin)',
  elevationDeg: 'Elevation (°)',
  snrDb: 'SNR (dB)',
  score: 'Score',
  object: 'Object',
  class: 'Class',
  confidence: 'Confidence',
  status: 'Status',
  reason: 'Reason',
  note: 'Note',
  source: 'Known by',
};
const MOST_ROWS = 25;
const MOST_COMPARED_RUNS = 5;
const LISTS: [title: string, statuses: Status[]][] = [
  ['False alarms', ['false-alarm']],
  ['On targets', ['target']],
  ['Unreviewed or unsure', ['unreviewed', 'unsure']],
];

/** One page that needs no other file, no script and no network. */
export async function writeReport(exported: Exported, path: string): Promise<void> {
  const { library, run, pfa, report } = exported;
  const { name, isSimulated, id, kind } = openRecording(library, run.recordingId);
  const noun = frameNoun(kind);
  const others = listRuns(library, id).filter((other) => other.id !== run.id && other.state === 'done');
  const compared = [run, ...others].slice(0, MOST_COMPARED_RUNS);
  const charted = await chartedRuns(library, compared, (each) => (each === run ? pfa : each.pfa), report);
  const { statistics } = charted[0];
  const grid = gridOf(library, id);
  const misses = statistics.misses
    .slice(0, MOST_ROWS)
    .map((miss) => ({ ...listedSpot(grid, miss), source: miss.source }));
  const zones = listZones(library, id).map((zone) => zone.name);
  const stretches = listStretches(library, id).map(({ firstFrame, lastFrame }) => `${firstFrame} to ${lastFrame}`);
  const figures: Fact[] = [
    ...headlines(statistics, noun),
    ['Exclusion zones', zones.join(', ') || 'none'],
    [`Target-free ${noun}s`, stretches.join(', ') || 'none'],
  ];
  const page = html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta
        http-equiv="Content-Security-Policy"
        content="default-src 'none'; img-src data:; style-src 'unsafe-inline'"
      />
      <title>${run.name} on ${name}</title>
      <style>
        ${{ markup: styles }}
      </style>
      <h1>${run.name} on ${name}</h1>
      <p>
        RadarDesk run ${run.id} of ${run.createdAt.slice(0, 10)}, ${noun}s ${run.firstFrame} to ${run.nextFrame - 1}.
        ${run.state === 'done' ? '' : 'The run is unfinished.'} ${isSimulated ? 'The recording is simulated.' : ''}
        ${basisText(statistics)}
      </p>
      ${factTable(provenance(library, run))}
      <h2>Figures</h2>
      ${factTable(figures)} ${statistics.byTarget.length > 0 ? section('Targets', targetTable(statistics)) : undefined}
      <h2>Maps</h2>
      <p>${captionOf(pfa)}.</p>
      <div class="figures">${await mapFigures(exported)}</div>
      <h2>Curves</h2>
      <div class="figures">${allCharts(charted).map(chartFigure)}</div>
      ${listing(noun, 'Misses', 'the earliest', misses)}
      ${LISTS.map(([title, statuses]) => listing(noun, title, 'the highest scores', strongest(exported, statuses)))}
    </html>`;
  await writeFile(path, page.markup);
}

function factTable(facts: Fact[]): Html {
  return html`<table class="facts">
    ${facts.map(
      ([title, text]) =>
        html`<tr>
          <th>${title}</th>
          <td>${text}</td>
        </tr>`,
    )}
  </table>`;
}

function section(title: string, [headings, ...rows]: Listed[string][][]): Html {
  return html`<h2>${title}</h2>
    <table>
      <tr>
        ${headings.map((heading) => html`<th>${heading}</th>`)}
      </tr>
      ${rows.map(
        (cells) =>
          html`<tr>
            ${cells.map((cell) => html`<td>${cell}</td>`)}
          </tr>`,
      )}
    </table>`;
}

function strongest({ library, run, pfa }: Exported, statuses: Status[]): Listed[] {
  const request = { runId: run.id, statuses, pfa, spans: {}, objects: false, isDescending: true, limit: MOST_ROWS };
  return readPage(library, { ...request, order: 'score' }).map(detectionLister(library, run));
}

async function mapFigures({ library, run, pfa }: Exported): Promise<Html[]> {
  const figure = async (map: 'main' | 'second'): Promise<Html> => {
    const picture = figureBytes(
      await runPicture(library, [run], { frame: run.firstFrame, map, pfa }),
      USUAL_SIZE,
      'png',
    );
    return html`<figure>${embeddedImage(picture, 'image/png', captionOf(pfa))}</figure>`;
  };
  try {
    return [await figure('main'), await figure('second')];
  } catch (error) {
    // The figures stand without the recording's files; only the maps need them.
    if (error instanceof InputError) return [html`<p>${error.message}</p>`];
    throw error;
  }
}

function captionOf(pfa: number): string {
  return `Detections at a Pfa of ${pfaText(pfa)}`;
}

function chartFigure({ title, option, absence }: Chart): Html {
  if (!option)
    return html`<figure>
      <figcaption>${title}</figcaption>
      <p>${absence}</p>
    </figure>`;
  const svg = figureBytes({ title, chart: option }, CHART_SIZE, 'svg');
  return html`<figure>${embeddedImage(svg, 'image/svg+xml', title)}</figure>`;
}

function listing(noun: string, title: string, which: string, rows: Listed[]): Html | undefined {
  if (rows.length === 0) return undefined;
  const columns = Object.keys(rows[0]).filter(
    (key) => key !== 'run' && key !== 'id' && rows.some((row) => row[key] !== undefined),
  );
  const cell = (value: Listed[string]): Listed[string] =>
    typeof value === 'number' ? Number(value.toFixed(2)) : value;
  return section(rows.length < MOST_ROWS ? title : `${title}: ${which}`, [
    columns.map((key) => (key === 'frame' ? capitalised(noun) : (HEADINGS[key] ?? key))),
    ...rows.map((row) => columns.map((key) => cell(row[key]))),
  ]);
}
