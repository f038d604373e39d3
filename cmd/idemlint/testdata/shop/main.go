package main

import (
	"database/sql"
	"log"
	"net/http"

	"example.com/shop/payout"
	"example.com/shop/signup"
	"example.com/shop/wallet"
)

func main() {
	db, err := sql.Open("postgres", "")
	if err != nil {
		log.Fatal(err)
	}
	wallets := &wallet.Handler{DB: db}
	http.HandleFunc("POST /webhooks/signup", signup.Handle)
	http.HandleFunc("POST /webhooks/topup", wallets.TopUp)
	http.HandleFunc("POST /webhooks/payout", payout.Handle)
	log.Fatal(http.ListenAndServe("localhost:8080", nil))
}
