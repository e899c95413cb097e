CREATE TABLE classes (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  colour TEXT NOT NULL
) STRICT;

INSERT INTO classes VALUES
  (0, 'car', '#56b4e9'), (1, 'motorcycle', '#cc79a7'), (2, 'pedestrian', '#e69f00'), (3, 'truck', '#009e73');

CREATE TABLE recordings (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  kind TEXT NOT NULL CHECK (kind IN ('fmcw', 'pulsed', 'crops')),
  frameCount INTEGER NOT NULL,
  createdAt TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  draftOwnerPid INTEGER
) STRICT;

-- A crop never changes, so whatever refers to one has pinned it.
CREATE TABLE crops (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  planes TEXT NOT NULL,
  valuesDb BLOB NOT NULL
) STRICT;

CREATE TABLE importedCrops (
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  position INTEGER NOT NULL,
  cropId INTEGER NOT NULL REFERENCES crops,
  classId INTEGER REFERENCES classes,
  -- Crops of one group come from one take, and must stay on one side of a split.
  groupName TEXT NOT NULL,
  sourceFile TEXT NOT NULL,
  PRIMARY KEY (recordingId, position)
) STRICT, WITHOUT ROWID;

CREATE INDEX importedCropsByCrop ON importedCrops (cropId);
