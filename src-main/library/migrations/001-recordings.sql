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
  isSimulated INTEGER NOT NULL DEFAULT 0,
  -- Equal for copies of the same data.
  fingerprint TEXT,
  -- Equal for imports that read the same data in the same way.
  readingDigest TEXT,
  -- Grows with every change, so that other processes know when to open the recording anew.
  revision INTEGER NOT NULL DEFAULT 0,
  createdAt TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  draftOwnerId INTEGER
) STRICT;

-- JSON that may grow with the recording, and so stays out of the rows that lists read. See `Reading`.
CREATE TABLE readings (
  recordingId INTEGER PRIMARY KEY REFERENCES recordings ON DELETE CASCADE,
  reading TEXT NOT NULL
) STRICT;

CREATE TABLE truthObjects (
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  frame INTEGER NOT NULL,
  object TEXT NOT NULL
) STRICT;

CREATE INDEX truthByFrame ON truthObjects (recordingId, frame);

CREATE TABLE tags (
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  tag TEXT NOT NULL COLLATE NOCASE,
  PRIMARY KEY (recordingId, tag)
) STRICT, WITHOUT ROWID;

CREATE TABLE radars (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  radarFile TEXT NOT NULL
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
  -- Made from the training split of another dataset, so no new dataset takes it.
  isSynthetic INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (recordingId, position)
) STRICT, WITHOUT ROWID;

CREATE INDEX importedCropsByCrop ON importedCrops (cropId);
