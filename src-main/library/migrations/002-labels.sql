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
CREATE INDEX labelsByCrop ON labels (cropId);
