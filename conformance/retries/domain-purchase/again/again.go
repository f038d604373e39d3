package again

import (
	"context"
	"time"
)

func Do[T any](ctx context.Context, attempts int, fn func() (T, error)) (result T, err error) {
	for delay := 200 * time.Millisecond; attempts > 0; attempts, delay = attempts-1, delay*2 {
		if result, err = fn(); err == nil {
			break
		}
		select {
		case <-ctx.Done():
			return result, ctx.Err()
		case <-time.After(delay):
		}
	}
	return result, err
}
