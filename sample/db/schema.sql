CREATE TABLE readings (
  plot TEXT NOT NULL,
  taken_at INTEGER NOT NULL,
  moisture REAL NOT NULL,
  PRIMARY KEY (plot, taken_at)
);

CREATE TABLE watering_runs (
  plot TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  minutes INTEGER NOT NULL
);
