CREATE TABLE inbox (id varchar(64) PRIMARY KEY);
