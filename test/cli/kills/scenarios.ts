// Each scenario fills a library, and gives the command to kill and a check that also takes the work to its end.
// `recover` leaves the library ready for the next kill; `isAcknowledged` says that the command printed its result.
import { closeLibrary } from '@main/library/library';
import { migrate, MIGRATIONS } from '@main/library/migrate';
import { openOtherLibrary } from '@main/library/upkeep/other-library';
import Database from 'better-sqlite3';
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { labelsIn } from '../../support/campaign';
import { addCropSet, toyCrops } from '../../support/crops';
import { writeFilmedRoad } from '../../support/filmed-road';
import { framesOf, radar, writeCrops } from '../../support/importing';
import { scratchLibrary } from '../../support/library';
import { importFrames, writeFrames } from '../../support/recordings';
import { detectionsIn, importScene } from '../../support/runs';

const count = ({ db }, table) => db.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
const TABLE_LABELS = 96;

/** 24 tracks over 4 frames. */
function writeLabelTable(path) {
  const rows = Array.from({ length: TABLE_LABELS }, (_, n) => [n % 4, 'tram', 3 + (n >> 2), 10, 2, n >> 2]);
  writeFileSync(path, ['frame,class,range_m,azimuth_deg,velocity_mps,track', ...rows].join('\n'));
  return path;
}

async function undoAll(run) {
  while ((await run('history')).undo) await run('undo');
}

function importing(path, cropCount) {
  return {
    command: () => ['import', path],
    async recover({ library, run }, isAcknowledged) {
      const state = () => [count(library, 'recordings'), count(library, 'crops')];
      expect([...(isAcknowledged ? [] : [[0, 0]]), [1, cropCount]]).toContainEqual(state());
      const { recording } = await run('import', { path });
      expect(state()).toEqual([1, cropCount]);
      await run('recording remove', { recording, yes: true });
    },
  };
}

async function withDataset({ library, run }) {
  addCropSet(library, 'toys', toyCrops(90, 1));
  await run('dataset create', { name: 'd', from: ['toys'] });
}

function training(command, noun, isReady) {
  return {
    command: () => [noun, ...command],
    async recover({ library, run }, isAcknowledged) {
      const made = async () => (await run(`${noun} list`)).models.filter(({ id, model = id }) => model > 1);
      expect((await made()).length).toBeGreaterThanOrEqual(Number(isAcknowledged));
      for (const { id, model = id, ...state } of await made()) {
        if (isAcknowledged || isReady(state)) expect(state).toSatisfy(isReady);
        else await run(`${noun} resume`, { model });
        expect((await made())[0]).toSatisfy(isReady);
        await run(`${noun} remove`, { model });
      }
      expect(count(library, 'models')).toBe(1);
    },
  };
}

function writeOlderLibrary(path) {
  const db = new Database(path);
  migrate(db, MIGRATIONS.slice(0, -1));
  db.exec(`INSERT INTO recordings (id, name, kind, frameCount) VALUES (1, 'old', 'crops', 0);
    INSERT INTO crops WITH n (id) AS (SELECT 1 UNION SELECT id + 1 FROM n WHERE id < 200) SELECT id, '[]', zeroblob(32768) FROM n;
    INSERT INTO importedCrops (recordingId, position, cropId, classId, groupName, sourceFile)
    SELECT 1, id, id, 0, '', '' FROM crops;
    INSERT INTO readings VALUES (1, '{"source": {"root": ".", "files": []}}')`);
  db.close();
}

/** `share` is a scenario's part of the kills: training costs the most, and so gets the fewest. */
export const SCENARIOS = {
  'import of crops': {
    share: 20,
    prepare: ({ folder }) => importing(writeCrops(join(folder, 'crops'), ['car', 'drone'], 150), 300),
  },

  'import of a labelled recording': {
    share: 20,
    async prepare({ folder }) {
      const path = await writeFrames(folder, radar, framesOf(4));
      writeLabelTable(join(path, 'labels.csv'));
      return importing(path, TABLE_LABELS);
    },
  },

  'labelling, one label': {
    share: 22,
    async prepare({ folder, run }) {
      await importFrames(run, folder, radar, framesOf(1));
      let held = 0;
      return {
        command: () => ['label', 'add', 1, '--frame', 0, '--class', 'car', '--range', 3 + held / 10, '--azimuth', 10],
        async recover({ library }, isAcknowledged) {
          expect(isAcknowledged ? [held + 1] : [held, held + 1]).toContain(count(library, 'labels'));
          held = count(library, 'labels');
          expect([count(library, 'crops'), count(library, 'historySteps')]).toEqual([held, held]);
        },
      };
    },
  },

  'labelling, a table': {
    share: 16,
    async prepare({ folder, run }) {
      const path = await writeFrames(folder, radar, framesOf(4));
      const labels = writeLabelTable(join(folder, 'table.csv'));
      let { recording } = await run('import', { path });
      return {
        command: () => ['label', 'import', recording, labels],
        async recover({ library, run }, isAcknowledged) {
          const { added } = await run('label import', { recording, labels });
          if (isAcknowledged) expect(added).toBe(0);
          const trackSizes = library.db.prepare('SELECT count(*) FROM labels GROUP BY trackId').pluck().all();
          expect(trackSizes).toEqual(Array(TABLE_LABELS / 4).fill(4));
          await run('recording remove', { recording, yes: true });
          ({ recording } = await run('import', { path }));
        },
      };
    },
  },

  merge: {
    share: 24,
    async prepare({ folder, run }) {
      const path = await writeFrames(folder, radar, framesOf(4));
      writeLabelTable(join(path, 'labels.csv'));
      const reviewer = scratchLibrary();
      for (const each of [run, reviewer.run]) await each('import', { path });
      for (const { id } of (await reviewer.run('label list')).labels) {
        if (id % 8 === 0) await reviewer.run('label remove', { labels: [id] });
        else await reviewer.run('label edit', { label: id, azimuthDeg: 12 });
      }
      const from = join(folder, 'reviewed.handover');
      await reviewer.run('library hand-over', { all: true, out: from });
      const [before, wanted] = [await labelsIn({ run }), await labelsIn(reviewer)];
      return {
        command: () => ['library', 'merge', from],
        async recover({ run }, isAcknowledged) {
          if (isAcknowledged) expect(await labelsIn({ run })).toEqual(wanted);
          expect(await run('library merge', { from })).toMatchObject({ disagreements: [], warnings: [] });
          expect(await labelsIn({ run })).toEqual(wanted);
          await undoAll(run);
          expect(await labelsIn({ run })).toEqual(before);
        },
      };
    },
  },

  'labelling with the camera': {
    share: 6,
    async prepare({ folder, run }) {
      const { path, boxes } = await writeFilmedRoad(folder, { step: 3 });
      await run('import', { path });
      const shapeOf = async (run) =>
        (await labelsIn({ run })).map(({ frame, track, class: name }) => [frame, track, name]);
      await run('label auto', { recordings: [1], boxes });
      const whole = await shapeOf(run);
      await undoAll(run);
      return {
        command: () => ['label', 'auto', 1, '--boxes', boxes],
        async recover({ run }, isAcknowledged) {
          if (!isAcknowledged) await run('label auto', { recordings: [1], boxes });
          expect(await shapeOf(run)).toEqual(whole);
          await undoAll(run);
        },
      };
    },
  },

  'a trial, with its tracks': {
    share: 8,
    async prepare(scratch) {
      const scene = { frameCount: 20, targets: [{ rangeM: 6000, velocityMps: 250, snrDb: -8 }] };
      const recordings = [await importScene(scratch, scene), await importScene(scratch, { ...scene, frameCount: 24 })];
      async function finish(run) {
        const { rows } = await run('trial run', { recordings, detector: 'ca-cfar' });
        const found = [];
        for (const { run: id, ...row } of rows) found.push([row, (await run('run tracks', { run: id })).tracks]);
        expect((await run('run list')).runs).toHaveLength(2);
        await run('trial remove', { trial: 'Trial', yes: true });
        return found;
      }
      const whole = await finish(scratch.run);
      return {
        command: () => ['trial', 'run', ...recordings, '--detector', 'ca-cfar'],
        recover: async ({ run }) => expect(await finish(run)).toEqual(whole),
      };
    },
  },

  augmenting: {
    share: 8,
    async prepare(scratch) {
      await withDataset(scratch);
      const real = count(scratch.library, 'crops');
      return {
        command: () => ['dataset', 'augment', 'd', '--per-class', 200],
        async recover({ library, run }, isAcknowledged) {
          const sets = library.db.prepare('SELECT id FROM syntheticSets').pluck().all();
          expect(isAcknowledged ? [1] : [0, 1]).toContain(sets.length);
          const sizes = library.db
            .prepare('SELECT DISTINCT count(*) FROM syntheticCrops GROUP BY classId')
            .pluck()
            .all();
          expect(sizes).toEqual(sets.map(() => 200));
          for (const set of sets) await run('synthetic remove', { set });
          expect(count(library, 'crops')).toBe(real);
        },
      };
    },
  },

  'training a GAN': {
    share: 10,
    async prepare(scratch) {
      await withDataset(scratch);
      await scratch.run('gan train', { dataset: 'd', width: 4, batchSize: 16, steps: 10 });
      return training(['repeat', 1], 'gan', ({ status, steps }) => status === 'finished' && steps === 10);
    },
  },

  'training an RD-Transformer': {
    share: 4,
    prepare({ library }) {
      // The lists are checked from the second model on.
      library.db.exec("INSERT INTO models (kind, name, details, files) VALUES ('other', 'first', '{}', '{}')");
      const flags = ['--epochs', 2, '--steps-per-epoch', 2, '--batch-size', 6, '--calibration-cells', 2000];
      return training(['train', ...flags], 'transformer', ({ status }) => status === 'ready');
    },
  },

  detection: {
    share: 24,
    async prepare(scratch) {
      const recordings = [
        await importScene(scratch, { frameCount: 60, targets: [{ rangeM: 6000, velocityMps: 250, snrDb: -8 }] }),
      ];
      const tracksOf = async (run, id) => (await run('run tracks', { run: id })).tracks;
      const placesOf = async (run, id) =>
        (await detectionsIn(run, id)).map(({ frame, rangeM, score }) => [frame, rangeM, score]);
      await scratch.run('detect', { recordings, detector: 'ca-cfar', pfa: 0.03 });
      const [whole, tracks] = [await placesOf(scratch.run, 1), await tracksOf(scratch.run, 1)];
      return {
        command: () => ['detect', 1, '--detector', 'ca-cfar', '--pfa', 0.03],
        async recover({ run }, isAcknowledged) {
          const made = (await run('run list')).runs.filter(({ id }) => id > 1);
          if (isAcknowledged) expect(made).toMatchObject([{ state: 'done' }]);
          for (const { id, state } of made) {
            if (state !== 'done') await run('run resume', { runs: [id] });
            expect(await placesOf(run, id)).toEqual(whole);
            expect(await tracksOf(run, id)).toEqual(tracks);
            await run('run remove', { run: id });
          }
        },
      };
    },
  },

  'export over an earlier one': {
    share: 24,
    async prepare(scratch) {
      await withDataset(scratch);
      const out = join(scratch.folder, 'export');
      await scratch.run('export', { dataset: 'd', format: 'imagefolder', out });
      const files = readdirSync(out, { recursive: true }).sort();
      return {
        command: () => ['export', 'd', '--format', 'imagefolder', '--out', out, '--overwrite'],
        recover: () => expect(readdirSync(out, { recursive: true }).sort()).toEqual(files),
      };
    },
  },

  backup: {
    share: 12,
    async prepare(scratch) {
      await withDataset(scratch);
      const out = join(scratch.folder, 'backup');
      return {
        command: () => ['library', 'backup', '--out', out],
        recover(_, isAcknowledged) {
          if (isAcknowledged || existsSync(out)) expectCrops(out, 90);
          rmSync(out, { recursive: true, force: true });
        },
      };
    },
  },

  restore: {
    share: 12,
    async prepare(scratch) {
      await withDataset(scratch);
      const [backup, out] = ['backup', 'restored'].map((name) => join(scratch.folder, name));
      await scratch.run('library backup', { out: backup });
      return {
        command: () => ['library', 'restore', backup, '--out', out],
        recover(_, isAcknowledged) {
          if (isAcknowledged || existsSync(out)) expectCrops(out, 90);
          rmSync(out, { recursive: true, force: true });
        },
      };
    },
  },

  migration: {
    share: 24,
    prepare({ folder }) {
      const [older, path] = [join(folder, 'older'), join(folder, 'library')];
      writeOlderLibrary(older);
      return {
        command() {
          rmSync(path, { recursive: true });
          mkdirSync(path);
          copyFileSync(older, join(path, 'library.sqlite'));
          return ['class', 'list'];
        },
        recover({ library }) {
          expect([library.db.pragma('user_version', { simple: true }), count(library, 'crops')]).toEqual([
            MIGRATIONS.length,
            200,
          ]);
          expectCrops(join(path, 'backups', `version-${MIGRATIONS.length - 1}`), 200, MIGRATIONS.length - 1);
        },
      };
    },
  },
};

function expectCrops(backup, crops, version = MIGRATIONS.length) {
  const copy = openOtherLibrary(backup);
  expect([copy.db.pragma('user_version', { simple: true }), count(copy, 'crops')]).toEqual([version, crops]);
  closeLibrary(copy);
}
