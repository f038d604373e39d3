CREATE TABLE counted_rides (ride_id text PRIMARY KEY);
CREATE TABLE bikes (id text PRIMARY KEY, metres bigint NOT NULL);
