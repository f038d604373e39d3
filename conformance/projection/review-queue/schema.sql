CREATE TABLE pull_requests (id bigint PRIMARY KEY, state text NOT NULL);
