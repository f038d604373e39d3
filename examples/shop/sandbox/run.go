package sandbox

import (
	"context"
	"os"
	"time"
)

// Run plays a story in a sandbox that is thrown away afterwards.
func Run(schema string, story func(context.Context, *Sandbox) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	dir, err := os.MkdirTemp("", "shop")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	s, err := Open(ctx, dir, schema)
	if err != nil {
		return err
	}
	defer s.Close()
	return story(ctx, s)
}
