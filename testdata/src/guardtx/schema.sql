CREATE TABLE inbox (event_id text PRIMARY KEY);
CREATE TABLE seen (event_id text);
