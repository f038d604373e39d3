CREATE TABLE inbox (message_id text PRIMARY KEY);
CREATE TABLE quotas (student text PRIMARY KEY, pages_left integer NOT NULL);
