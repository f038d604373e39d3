CREATE TABLE booked_shifts (shift_id uuid NOT NULL, booked_at timestamptz NOT NULL DEFAULT now());
ALTER TABLE booked_shifts ADD CONSTRAINT booked_shifts_pkey PRIMARY KEY (shift_id);
CREATE TABLE hour_banks (employee_id uuid PRIMARY KEY, minutes integer NOT NULL);
