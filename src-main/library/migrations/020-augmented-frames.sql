-- A synthetic set holds either crops or whole frames. A frame is kept as the recipe that makes it from a training frame.
CREATE TABLE syntheticFrames (
  setId INTEGER NOT NULL REFERENCES syntheticSets ON DELETE CASCADE,
  position INTEGER NOT NULL,
  clip INTEGER NOT NULL,
  recordingId INTEGER NOT NULL,
  frame INTEGER NOT NULL,
  -- JSON: its `FrameObject`s, and its `FrameRecipe`.
  objects TEXT NOT NULL,
  recipe TEXT NOT NULL,
  PRIMARY KEY (setId, position)
) STRICT;
