CREATE TABLE scooters (id text PRIMARY KEY, locked boolean NOT NULL, revision bigint NOT NULL);
