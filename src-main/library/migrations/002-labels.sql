-- A track is the labels of one object. Its id is never used twice, so undo cannot mix two of them.
CREATE TABLE tracks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE
) STRICT;

CREATE TABLE labels (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  frame INTEGER NOT NULL,
  classId INTEGER NOT NULL REFERENCES classes,
  trackId INTEGER,
  rangeM REAL NOT NULL,
  azimuthDeg REAL NOT NULL,
  velocityMps REAL NOT NULL,
  rangeExtentM REAL NOT NULL,
  azimuthExtentDeg REAL NOT NULL,
  velocityExtentMps REAL NOT NULL,
  cameraBox TEXT,
  origin TEXT NOT NULL CHECK (origin IN ('person', 'imported', 'interpolated', 'suggested')),
  isConfirmed INTEGER NOT NULL,
  cropId INTEGER NOT NULL REFERENCES crops
) STRICT;

CREATE INDEX labelsByFrame ON labels (recordingId, frame);
CREATE INDEX labelsByTrack ON labels (trackId, frame);
CREATE INDEX labelsByCrop ON labels (cropId);

-- What tracking found by itself in a revision of the recording. The boxes are JSON.
CREATE TABLE foundTracks (
  id INTEGER PRIMARY KEY,
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  firstFrame INTEGER NOT NULL,
  lastFrame INTEGER NOT NULL,
  clearest TEXT NOT NULL,
  boxes TEXT NOT NULL
) STRICT;

-- The radar's own forward speed, from this frame until the next row's. With no rows it is estimated.
CREATE TABLE radarSpeeds (
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  frame INTEGER NOT NULL,
  speedMps REAL NOT NULL,
  PRIMARY KEY (recordingId, frame)
) STRICT, WITHOUT ROWID;

CREATE TABLE historySteps (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  title TEXT NOT NULL,
  -- Where the user was.
  recordingId INTEGER REFERENCES recordings ON DELETE CASCADE,
  frame INTEGER,
  isUndone INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Each row that a step touched, as it is on the other side of that step: JSON, or NULL where it is absent.
CREATE TABLE historyRows (
  stepId INTEGER NOT NULL REFERENCES historySteps ON DELETE CASCADE,
  tableName TEXT NOT NULL,
  rowKey TEXT NOT NULL,
  otherSide TEXT,
  recordingId INTEGER REFERENCES recordings ON DELETE CASCADE,
  cropId INTEGER REFERENCES crops,
  -- Its step's, except while a long step is being taken in parts.
  isUndone INTEGER NOT NULL,
  PRIMARY KEY (stepId, tableName, rowKey)
) STRICT, WITHOUT ROWID;

CREATE INDEX historyRowsByCrop ON historyRows (cropId);
