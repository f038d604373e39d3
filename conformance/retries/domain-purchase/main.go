package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"os"

	"github.com/go-resty/resty/v2"

	"github.com/idemlint/idemlint/conformance/retries/domain-purchase/again"
)

func main() {
	registrar := resty.New().SetBaseURL("https://registrar.example")
	headers := map[string]string{"Idempotency-Key": rand.Text(), "Accept": "application/json"}
	resp, err := again.Do(context.Background(), 5, func() (*resty.Response, error) {
		return registrar.R().SetHeaders(headers).SetBody(map[string]string{"domain": os.Args[1]}).Post("/purchases")
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(resp.Status())
}
