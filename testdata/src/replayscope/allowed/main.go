// Rebuild feeds history to consumers that its manifest allows.
package main

import (
	"database/sql"

	"replayscope/rides"
)

func main() {
	db, _ := sql.Open("pgx", "")
	rides.Feed(db, rides.Board{DB: db, Table: "board_v2"}, rides.Receipts{})
}
