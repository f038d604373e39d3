DROP TABLE hour_banks;
DROP TABLE booked_shifts;
