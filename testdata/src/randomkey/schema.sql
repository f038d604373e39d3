CREATE TABLE inbox (event_id text PRIMARY KEY);
CREATE TABLE returns (id text PRIMARY KEY, charge_id text UNIQUE);
