CREATE TABLE gusts (mast String, knots UInt16, PRIMARY KEY (mast)) ENGINE = MergeTree ORDER BY mast;
CREATE TABLE readings ON CLUSTER main (id String, day Date, knots UInt16)
ENGINE = ReplicatedReplacingMergeTree('/tables/readings', '{replica}') PARTITION BY toYYYYMM(day) ORDER BY (id);
CREATE TABLE totals (mast String, knots UInt64) ENGINE = SummingMergeTree ORDER BY mast;
CREATE TABLE masts (id text PRIMARY KEY);
