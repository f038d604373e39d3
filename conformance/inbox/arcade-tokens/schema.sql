CREATE TABLE purchases (id text PRIMARY KEY);
CREATE TABLE players (id text PRIMARY KEY, tokens integer NOT NULL);
