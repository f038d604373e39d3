CREATE TABLE deliveries (guid text NOT NULL);
CREATE UNIQUE INDEX deliveries_guid ON deliveries (guid);
CREATE TABLE star_events (repo text PRIMARY KEY, total integer NOT NULL);
