CREATE TABLE inbox (event_id text PRIMARY KEY);
CREATE TABLE wallets (id text PRIMARY KEY, balance bigint NOT NULL);
