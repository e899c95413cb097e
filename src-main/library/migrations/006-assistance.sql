-- What the user made of a recording's camera, as JSON. It takes the place of the calibration that came with the source.
CREATE TABLE calibrations (
  recordingId INTEGER PRIMARY KEY REFERENCES recordings ON DELETE CASCADE,
  setup TEXT NOT NULL,
  calibration TEXT NOT NULL
) STRICT;

-- Undo writes rows directly, so whatever must follow them is a trigger.
CREATE TRIGGER calibrationAdded AFTER INSERT ON calibrations
BEGIN UPDATE recordings SET revision = revision + 1 WHERE id = NEW.recordingId; END;

CREATE TRIGGER calibrationChanged AFTER UPDATE ON calibrations
BEGIN UPDATE recordings SET revision = revision + 1 WHERE id = NEW.recordingId; END;

CREATE TRIGGER calibrationRemoved AFTER DELETE ON calibrations
BEGIN UPDATE recordings SET revision = revision + 1 WHERE id = OLD.recordingId; END;

CREATE TRIGGER importedCropRemoved AFTER DELETE ON importedCrops
BEGIN UPDATE recordings SET frameCount = frameCount - 1 WHERE id = OLD.recordingId; END;

CREATE TRIGGER importedCropRestored AFTER INSERT ON importedCrops
BEGIN UPDATE recordings SET frameCount = frameCount + 1 WHERE id = NEW.recordingId AND draftOwnerId IS NULL; END;

-- What a model makes of a crop. `cropId` is no foreign key, since a guess must not keep a crop alive.
CREATE TABLE cropGuesses (
  cropId INTEGER PRIMARY KEY,
  recordingId INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
  source TEXT NOT NULL CHECK (source IN ('classifier', 'camera', 'held-out')),
  classId INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
  confidence REAL NOT NULL,
  -- Of held-out guesses only: JSON from the id of each class that the model knew to its probability.
  probabilities TEXT
) STRICT;
