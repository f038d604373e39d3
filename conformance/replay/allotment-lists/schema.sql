CREATE TABLE event_log (position bigserial PRIMARY KEY, plot text NOT NULL, holder text NOT NULL);
CREATE TABLE plot_holders_v2 (plot text PRIMARY KEY, holder text NOT NULL);
