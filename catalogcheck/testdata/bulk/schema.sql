CREATE TABLE scans (code text PRIMARY KEY, gate text);
CREATE TABLE passes (id serial PRIMARY KEY, code text);
CREATE TABLE stubs (pass_id int PRIMARY KEY);
