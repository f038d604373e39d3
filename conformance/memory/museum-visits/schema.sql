CREATE TABLE scans (scan_id text PRIMARY KEY, member_id text NOT NULL);
CREATE TABLE members (id text PRIMARY KEY, visits integer NOT NULL);
