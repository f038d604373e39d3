CREATE TABLE diary (appointment_id text PRIMARY KEY, doctor text NOT NULL, starts_at timestamptz NOT NULL);
