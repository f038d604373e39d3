CREATE TABLE paid_orders (
    order_id    text PRIMARY KEY,
    customer_id text NOT NULL,
    total_cents integer NOT NULL
);

CREATE TABLE daily_sales (day text PRIMARY KEY, total_cents integer NOT NULL);

CREATE TABLE loyalty_accounts (customer_id text PRIMARY KEY, points integer NOT NULL);

CREATE TABLE processed_events (event_id text PRIMARY KEY);
