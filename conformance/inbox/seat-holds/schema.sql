CREATE TABLE request_keys (key text PRIMARY KEY);
CREATE TABLE shows (id text PRIMARY KEY, held integer NOT NULL);
