CREATE TABLE ticks_inbox (id text PRIMARY KEY);
