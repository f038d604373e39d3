-- Derived state. A new generation is a new table and a row in generations.
CREATE TABLE paid_orders_v41 (
    order_id        text PRIMARY KEY,
    customer_id     text NOT NULL,
    total_cents     integer NOT NULL,
    source_position integer NOT NULL
);

CREATE TABLE paid_orders_v42 (
    order_id        text PRIMARY KEY,
    customer_id     text NOT NULL,
    total_cents     integer NOT NULL,
    source_position integer NOT NULL
);

CREATE TABLE generations (name text PRIMARY KEY, position integer NOT NULL DEFAULT 0);
INSERT INTO generations (name) VALUES ('paid_orders_v41'), ('paid_orders_v42');

CREATE TABLE projections (name text PRIMARY KEY, live text NOT NULL, previous text);
INSERT INTO projections (name, live) VALUES ('paid_orders', 'paid_orders_v41');

-- What has been done in the world. It has no generation and is never pruned.
CREATE TABLE effect_ledger (
    effector           text NOT NULL,
    effect_key         text NOT NULL,
    source_event_id    text NOT NULL,
    source_position    integer NOT NULL,
    replay_id          text NOT NULL,
    status             text NOT NULL CHECK (status IN ('requested', 'confirmed', 'needs_review')),
    external_reference text,
    first_requested_at text NOT NULL DEFAULT CURRENT_TIMESTAMP,
    confirmed_at       text,
    PRIMARY KEY (effector, effect_key)
);

CREATE TABLE loyalty_accounts (customer_id text PRIMARY KEY, points integer NOT NULL);

CREATE TABLE replay_manifests (
    replay_id   text NOT NULL,
    manifest    text NOT NULL,
    recorded_at text NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (replay_id, manifest)
);
