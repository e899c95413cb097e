import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const dataFolder = process.env.RADARDESK_DATA;
const python = process.env.RADARDESK_PYTHON ?? 'python3';
const scratchRoot = join(import.meta.dirname, '..', '..', 'node_modules', '.cache', 'radardesk-tests');

/** True when real recordings are at hand; otherwise says why the caller's tests skip. */
export function hasRealData() {
  const found = dataFolder !== undefined && existsSync(dataFolder);
  if (!found) console.warn('Skipping tests on real data: point RADARDESK_DATA at it (docs/developing/development.md).');
  return found;
}

export function realData(...parts) {
  return join(dataFolder, ...parts);
}

/** The RAD-DAR crops, unpacked once. */
export function radDarFolder() {
  const folder = join(scratchRoot, 'rad-dar');
  if (!existsSync(folder)) {
    mkdirSync(scratchRoot, { recursive: true });
    const staging = mkdtempSync(`${folder}-`);
    execFileSync('tar', ['xjf', realData('rad-dar', 'rad-dar.tar.bz2'), '-C', staging]);
    if (!existsSync(folder)) renameSync(staging, folder);
  }
  return folder;
}

export function hasNumpy() {
  const found = spawnSync(python, ['-c', 'import numpy, scipy']).status === 0;
  if (!found)
    console.warn('Skipping checks against NumPy and SciPy: python3 (or RADARDESK_PYTHON) cannot import them.');
  return found;
}

/** Runs Python with `np`, `json` and `sys` imported, and parses what it prints as JSON. */
export function runPython(code, ...args) {
  const script = `import json, sys, numpy as np\n${code}`;
  return JSON.parse(execFileSync(python, ['-c', script, ...args], { encoding: 'utf8' }) || 'null');
}

/** A new empty folder; `cleanUp` is the test runner's hook that should remove it. */
export function scratchFolder(cleanUp) {
  const folder = mkdtempSync(join(tmpdir(), 'radardesk-test-'));
  cleanUp(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
