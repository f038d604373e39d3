CREATE TABLE jobs (id bigserial PRIMARY KEY, kind text NOT NULL, payload jsonb NOT NULL, attempts integer NOT NULL DEFAULT 0, run_at timestamptz NOT NULL DEFAULT now());
CREATE TABLE uploads (id text PRIMARY KEY);
