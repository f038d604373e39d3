-- name: add-stamp
-- One more for the card.
UPDATE cards SET stamps = stamps + 1 WHERE id = $1;

-- name: close-card
UPDATE cards SET closed = true WHERE id = $1;
