CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  name TEXT NOT NULL,
  -- JSON: all that is needed to carry on after a stop.
  settings TEXT NOT NULL,
  nextFrame INTEGER NOT NULL,
  cellsTested INTEGER NOT NULL DEFAULT 0,
  cellsOverThreshold INTEGER NOT NULL DEFAULT 0,
  seconds REAL NOT NULL DEFAULT 0,
  ownerId INTEGER,
  draftOwnerId INTEGER,
  createdAt TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
) STRICT;

CREATE TABLE detections (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  runId INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  -- A run fills one block after another, and each has its own part of the sorted indexes. Otherwise every batch would
  -- write to pages all over them, and a run would slow down as it grew.
  block INTEGER NOT NULL,
  frame INTEGER NOT NULL,
  rangeM REAL NOT NULL,
  velocityMps REAL NOT NULL,
  azimuthDeg REAL,
  snrDb REAL NOT NULL,
  score REAL NOT NULL,
  -- Float32: the scores of the cells that were merged into this peak.
  cellScores BLOB NOT NULL,
  -- FMCW peaks of one moving object share a number within their frame. The strongest describes the object, as JSON.
  objectNumber INTEGER,
  object TEXT,
  -- An FMCW peak that stands still over the ground.
  isStationary INTEGER NOT NULL,
  -- These two follow from the recording's verdicts, zones and stretches. They are kept here to be indexed.
  status TEXT NOT NULL,
  verdictId INTEGER,
  -- Hundredths of a decade of Pfa.
  scoreStep INTEGER NOT NULL AS (CAST(min(score, 20) * 100 AS INTEGER))
) STRICT;

CREATE INDEX detectionsByFrame ON detections (runId, status, frame);
CREATE INDEX detectionsByScore ON detections (runId, status, block, score);
CREATE INDEX detectionsByRange ON detections (runId, status, block, rangeM);
CREATE INDEX detectionsBySpeed ON detections (runId, status, block, abs(velocityMps));
CREATE INDEX detectionsOfObjects ON detections (runId, status, block, score) WHERE object IS NOT NULL;

-- Counts at any Pfa, without reading the detections.
CREATE TABLE detectionTallies (
  runId INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  status TEXT NOT NULL,
  scoreStep INTEGER NOT NULL,
  count INTEGER NOT NULL,
  PRIMARY KEY (runId, status, scoreStep)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER tallyDetection AFTER INSERT ON detections BEGIN
  INSERT INTO detectionTallies VALUES (new.runId, new.status, new.scoreStep, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;

CREATE TRIGGER tallyStatus AFTER UPDATE OF status ON detections BEGIN
  UPDATE detectionTallies SET count = count - 1 WHERE (runId, status, scoreStep) = (old.runId, old.status, old.scoreStep);
  INSERT INTO detectionTallies VALUES (new.runId, new.status, new.scoreStep, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;

-- Verdicts, zones and stretches belong to the recording, so they hold for every run on it.
CREATE TABLE verdicts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  frame INTEGER NOT NULL,
  rangeM REAL NOT NULL,
  velocityMps REAL NOT NULL,
  azimuthDeg REAL,
  verdict TEXT NOT NULL CHECK (verdict IN ('target', 'false-alarm', 'unsure')),
  reason TEXT,
  note TEXT NOT NULL
) STRICT;

CREATE INDEX verdictsByFrame ON verdicts (recordingId, frame);

CREATE TABLE exclusionZones (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  name TEXT NOT NULL,
  -- JSON: a span of range, velocity or azimuth, or several.
  bounds TEXT NOT NULL
) STRICT;

CREATE TABLE targetFreeStretches (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  firstFrame INTEGER NOT NULL,
  lastFrame INTEGER NOT NULL
) STRICT;

-- Frames whose detections have yet to catch up with a change above, whether it was an edit, an undo or a redo.
CREATE TABLE staleFrames (
  recordingId INTEGER NOT NULL,
  firstFrame INTEGER NOT NULL,
  lastFrame INTEGER NOT NULL,
  PRIMARY KEY (recordingId, firstFrame, lastFrame)
) STRICT, WITHOUT ROWID;

CREATE TABLE staleZones (id INTEGER PRIMARY KEY AUTOINCREMENT, recordingId INTEGER NOT NULL) STRICT;

CREATE TRIGGER verdictAdded AFTER INSERT ON verdicts
  BEGIN INSERT INTO staleFrames VALUES (new.recordingId, new.frame, new.frame) ON CONFLICT DO NOTHING; END;
CREATE TRIGGER verdictRevised AFTER UPDATE OF verdict ON verdicts
  BEGIN INSERT INTO staleFrames VALUES (new.recordingId, new.frame, new.frame) ON CONFLICT DO NOTHING; END;
CREATE TRIGGER verdictRemoved AFTER DELETE ON verdicts
  BEGIN INSERT INTO staleFrames VALUES (old.recordingId, old.frame, old.frame) ON CONFLICT DO NOTHING; END;
CREATE TRIGGER zoneAdded AFTER INSERT ON exclusionZones
  BEGIN INSERT INTO staleZones (recordingId) VALUES (new.recordingId); END;
CREATE TRIGGER zoneRemoved AFTER DELETE ON exclusionZones
  BEGIN INSERT INTO staleZones (recordingId) VALUES (old.recordingId); END;
CREATE TRIGGER stretchAdded AFTER INSERT ON targetFreeStretches
  BEGIN INSERT INTO staleFrames VALUES (new.recordingId, new.firstFrame, new.lastFrame) ON CONFLICT DO NOTHING; END;
CREATE TRIGGER stretchRemoved AFTER DELETE ON targetFreeStretches
  BEGIN INSERT INTO staleFrames VALUES (old.recordingId, old.firstFrame, old.lastFrame) ON CONFLICT DO NOTHING; END;
CREATE TRIGGER reviewRemoved AFTER DELETE ON recordings BEGIN
  DELETE FROM staleFrames WHERE recordingId = old.id;
  DELETE FROM staleZones WHERE recordingId = old.id;
END;
