// Rebuild feeds history to every consumer.
package main

import (
	"database/sql"

	"replayscope/rides"
)

func main() {
	db, _ := sql.Open("pgx", "")
	rides.Feed(db, rides.Board{DB: db, Table: "board_v2"}, rides.Receipts{}) // want "this replay reaches the email"
}
