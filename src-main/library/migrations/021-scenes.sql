-- What a set's generated crops were rendered from, so that the cubes behind them can be exported without their GAN.
CREATE TABLE syntheticStages (
  setId INTEGER NOT NULL REFERENCES syntheticSets ON DELETE CASCADE,
  position INTEGER NOT NULL,
  stage BLOB NOT NULL,
  PRIMARY KEY (setId, position)
) STRICT;

CREATE TABLE syntheticScenes (
  cropId INTEGER PRIMARY KEY REFERENCES syntheticCrops ON DELETE CASCADE,
  stagePosition INTEGER NOT NULL,
  scene BLOB NOT NULL
) STRICT;
