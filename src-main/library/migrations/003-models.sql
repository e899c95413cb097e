CREATE TABLE models (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  -- JSON whose shape belongs to the kind: settings, seed, what the model was made for, measured quality.
  details TEXT NOT NULL,
  -- JSON from a role, such as 'weights' or 'onnx', to the name of a stored file.
  files TEXT NOT NULL,
  -- Kept out of sight for the runs that were made with it.
  isRemoved INTEGER NOT NULL DEFAULT 0,
  createdAt TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
) STRICT;
