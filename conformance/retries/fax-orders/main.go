package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"syscall"
	"time"
)

func neverConnected(err error) bool {
	var op *net.OpError
	return errors.Is(err, syscall.ECONNREFUSED) || errors.As(err, &op) && op.Op == "dial"
}

func withRetry(attempts int, retryable func(error) bool, fn func() error) error {
	var err error
	for i := range attempts {
		if err = fn(); err == nil || !retryable(err) {
			return err
		}
		time.Sleep(time.Duration(i+1) * time.Second)
	}
	return fmt.Errorf("gave up: %w", err)
}

func main() {
	order, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	err = withRetry(5, neverConnected, func() error {
		resp, err := http.Post("https://fax.example/v1/faxes", "application/pdf", bytes.NewReader(order))
		if err != nil {
			return err
		}
		return resp.Body.Close()
	})
	if err != nil {
		log.Fatal(err)
	}
}
