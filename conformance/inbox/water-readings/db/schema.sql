CREATE TABLE pulses (gateway text, sequence bigint, PRIMARY KEY (gateway, sequence));
CREATE TABLE meters (id text PRIMARY KEY, litres bigint NOT NULL);
