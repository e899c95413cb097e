-- The name under which an account of the operating system works. A copy of the library thus takes nobody's name along.
CREATE TABLE people (account TEXT PRIMARY KEY, name TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Every recording has a row.
CREATE TABLE assignments (
  recordingId INTEGER PRIMARY KEY REFERENCES recordings ON DELETE CASCADE,
  folder TEXT,
  status TEXT CHECK (status IN ('labelling', 'review', 'done')),
  assignee TEXT
) STRICT;

INSERT INTO assignments (recordingId) SELECT id FROM recordings;

CREATE TRIGGER recordingAdded AFTER INSERT ON recordings
BEGIN INSERT INTO assignments (recordingId) VALUES (NEW.id); END;

CREATE TABLE comments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  frame INTEGER,
  text TEXT NOT NULL
) STRICT;

CREATE INDEX commentsByRecording ON comments (recordingId);

-- Frames of which a person has said that every object in them is labelled.
CREATE TABLE completeFrames (
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  frame INTEGER NOT NULL,
  PRIMARY KEY (recordingId, frame)
) STRICT, WITHOUT ROWID;

-- Who changed a row of people's work and when, with the row as it was before: JSON, or NULL where it was absent.
CREATE TABLE edits (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  tableName TEXT NOT NULL,
  rowKey TEXT NOT NULL,
  priorRow TEXT,
  author TEXT,
  madeAt TEXT
) STRICT;

CREATE INDEX editsByRow ON edits (recordingId, tableName, rowKey);

-- What the undo history remembers, so that copies which have already gone their own ways still have a common past.
INSERT INTO edits (recordingId, tableName, rowKey, priorRow)
SELECT owner, tableName, rowKey, otherSide FROM (
  SELECT *, coalesce(
    max(recordingId) OVER (PARTITION BY tableName, rowKey),
    rowKey ->> 'recordingId',
    iif(tableName = 'labels', (SELECT recordingId FROM labels WHERE id = rowKey ->> 'id'), NULL),
    iif(tableName = 'verdicts', (SELECT recordingId FROM verdicts WHERE id = rowKey ->> 'id'), NULL)
  ) AS owner
  FROM historyRows WHERE NOT isUndone AND tableName NOT IN ('classes', 'checkedCrops', 'dismissedFindings')
) WHERE owner IN (SELECT id FROM recordings) ORDER BY stepId;

-- A row's versions as the last merge left them, as JSON. They take in its edits up to `lastEditId`.
CREATE TABLE lineages (
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  tableName TEXT NOT NULL,
  rowKey TEXT NOT NULL,
  versions TEXT NOT NULL,
  lastEditId INTEGER NOT NULL,
  PRIMARY KEY (recordingId, tableName, rowKey)
) STRICT;

-- When a merge is undone or redone, the edits since have all been undone, and must leave no trace of it either.
CREATE TRIGGER lineageAdded AFTER INSERT ON lineages BEGIN
  DELETE FROM edits WHERE (recordingId, tableName, rowKey) = (NEW.recordingId, NEW.tableName, NEW.rowKey) AND id > NEW.lastEditId;
END;
CREATE TRIGGER lineageChanged AFTER UPDATE ON lineages BEGIN
  DELETE FROM edits WHERE (recordingId, tableName, rowKey) = (NEW.recordingId, NEW.tableName, NEW.rowKey)
    AND id > max(OLD.lastEditId, NEW.lastEditId);
END;
CREATE TRIGGER lineageRemoved AFTER DELETE ON lineages BEGIN
  DELETE FROM edits WHERE (recordingId, tableName, rowKey) = (OLD.recordingId, OLD.tableName, OLD.rowKey) AND id > OLD.lastEditId;
END;

-- A colleague's versions of a row, as JSON, which wait for somebody to choose between them and the row's own.
CREATE TABLE conflicts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  tableName TEXT NOT NULL,
  rowKey TEXT NOT NULL,
  versions TEXT NOT NULL
) STRICT;

CREATE INDEX conflictsByRecording ON conflicts (recordingId);

-- What a class is known by in other libraries, where that is no longer its name.
ALTER TABLE classes ADD COLUMN sharedKey TEXT;
-- A removed class keeps its row, so that its id is never given to another.
ALTER TABLE classes ADD COLUMN isRemoved INTEGER NOT NULL DEFAULT 0;
ALTER TABLE classes ADD COLUMN mergedInto INTEGER;

-- The Library sorts and searches by these, and must not count or parse anything to do so.
ALTER TABLE recordings ADD COLUMN importedBy TEXT;
ALTER TABLE recordings ADD COLUMN sourceFolders TEXT NOT NULL DEFAULT '';
ALTER TABLE recordings ADD COLUMN labelCount INTEGER NOT NULL DEFAULT 0;
ALTER TABLE recordings ADD COLUMN labelledFrames INTEGER NOT NULL DEFAULT 0;
ALTER TABLE recordings ADD COLUMN unconfirmedCount INTEGER NOT NULL DEFAULT 0;
ALTER TABLE recordings ADD COLUMN completeFrames INTEGER NOT NULL DEFAULT 0;

CREATE INDEX recordingsByName ON recordings (name);
CREATE INDEX recordingsByFingerprint ON recordings (fingerprint);

WITH RECURSIVE parents (recordingId, root, parent, depth) AS (
  SELECT recordingId, root, root, 0
  FROM (SELECT recordingId, replace(reading ->> '$.source.root', '\', '/') AS root FROM readings)
  UNION ALL
  SELECT recordingId, root, rtrim(rtrim(parent, replace(parent, '/', '')), '/'), depth + 1 FROM parents WHERE depth < 3
)
UPDATE recordings SET sourceFolders = coalesce(substr(root, length(parent) + 1), '')
FROM parents WHERE recordingId = id AND depth = 3;

UPDATE recordings SET
  (labelCount, labelledFrames) = (SELECT count(*), count(DISTINCT frame) FROM labels WHERE recordingId = recordings.id AND isConfirmed),
  unconfirmedCount = (SELECT count(*) FROM labels WHERE recordingId = recordings.id AND NOT isConfirmed);

UPDATE recordings SET
  (labelCount, labelledFrames) = (SELECT count(classId), count(classId) FROM importedCrops WHERE recordingId = recordings.id)
WHERE kind = 'crops';

CREATE TRIGGER labelCounted AFTER INSERT ON labels BEGIN
  UPDATE recordings SET labelCount = labelCount + NEW.isConfirmed, unconfirmedCount = unconfirmedCount + NOT NEW.isConfirmed,
    labelledFrames = labelledFrames + (NEW.isConfirmed AND NOT EXISTS (
      SELECT 1 FROM labels WHERE (recordingId, frame) = (NEW.recordingId, NEW.frame) AND isConfirmed AND id != NEW.id))
  WHERE id = NEW.recordingId;
END;
CREATE TRIGGER labelUncounted AFTER DELETE ON labels BEGIN
  UPDATE recordings SET labelCount = labelCount - OLD.isConfirmed, unconfirmedCount = unconfirmedCount - NOT OLD.isConfirmed,
    labelledFrames = labelledFrames - (OLD.isConfirmed AND NOT EXISTS (
      SELECT 1 FROM labels WHERE (recordingId, frame) = (OLD.recordingId, OLD.frame) AND isConfirmed))
  WHERE id = OLD.recordingId;
END;
CREATE TRIGGER labelRecounted AFTER UPDATE OF isConfirmed, frame ON labels
WHEN (NEW.isConfirmed, NEW.frame) != (OLD.isConfirmed, OLD.frame) BEGIN
  UPDATE recordings SET labelCount = labelCount + NEW.isConfirmed - OLD.isConfirmed,
    unconfirmedCount = unconfirmedCount - NEW.isConfirmed + OLD.isConfirmed,
    labelledFrames = labelledFrames + (NEW.isConfirmed AND NOT EXISTS (
      SELECT 1 FROM labels WHERE (recordingId, frame) = (NEW.recordingId, NEW.frame) AND isConfirmed AND id != NEW.id))
      - (OLD.isConfirmed AND NOT EXISTS (
      SELECT 1 FROM labels WHERE (recordingId, frame) = (OLD.recordingId, OLD.frame) AND isConfirmed AND id != OLD.id))
  WHERE id = NEW.recordingId;
END;

CREATE TRIGGER cropCounted AFTER INSERT ON importedCrops WHEN NEW.classId IS NOT NULL
BEGIN UPDATE recordings SET labelCount = labelCount + 1, labelledFrames = labelledFrames + 1 WHERE id = NEW.recordingId; END;
CREATE TRIGGER cropUncounted AFTER DELETE ON importedCrops WHEN OLD.classId IS NOT NULL
BEGIN UPDATE recordings SET labelCount = labelCount - 1, labelledFrames = labelledFrames - 1 WHERE id = OLD.recordingId; END;
CREATE TRIGGER cropRecounted AFTER UPDATE OF classId ON importedCrops WHEN (NEW.classId IS NULL) != (OLD.classId IS NULL) BEGIN
  UPDATE recordings SET labelCount = labelCount + iif(NEW.classId IS NULL, -1, 1),
    labelledFrames = labelledFrames + iif(NEW.classId IS NULL, -1, 1) WHERE id = NEW.recordingId;
END;

CREATE TRIGGER frameCompleted AFTER INSERT ON completeFrames
BEGIN UPDATE recordings SET completeFrames = completeFrames + 1 WHERE id = NEW.recordingId; END;
CREATE TRIGGER frameReopened AFTER DELETE ON completeFrames
BEGIN UPDATE recordings SET completeFrames = completeFrames - 1 WHERE id = OLD.recordingId; END;
