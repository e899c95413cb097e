CREATE TABLE evaluations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  -- JSON: a DetectionEvaluation.
  result TEXT NOT NULL
) STRICT;
