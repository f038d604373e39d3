UPDATE cards SET stamps = stamps - 1 WHERE id = $1
