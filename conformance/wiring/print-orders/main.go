package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/segmentio/kafka-go"

	"github.com/idemlint/idemlint/conformance/wiring/print-orders/albums"
	"github.com/idemlint/idemlint/conformance/wiring/print-orders/printshop"
)

func main() {
	r := kafka.NewReader(kafka.ReaderConfig{Brokers: strings.Split(os.Getenv("KAFKA_BROKERS"), ","), GroupID: "printing", Topic: "album-paid"})
	shop := &printshop.Client{HTTP: &http.Client{Timeout: 10 * time.Second}, BaseURL: "https://print.example.com"}
	log.Fatal(albums.Consume(context.Background(), r, shop))
}
