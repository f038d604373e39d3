CREATE TABLE outbox (id uuid PRIMARY KEY, permit_id text NOT NULL, body text NOT NULL, published_at timestamptz);
