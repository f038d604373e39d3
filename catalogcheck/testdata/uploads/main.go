// Uploads stores files through clients whose arguments name them.
package main

import (
	"context"

	"github.com/aliyun/aliyun-oss-go-sdk/oss"
	ftp "github.com/moov-io/go-ftp"
	"github.com/nsqio/go-nsq"
	"github.com/nyaruka/gocommon/aws/s3x"
	"github.com/nyaruka/gocommon/uuids"
)

var (
	objects *s3x.Service
	bucket  *oss.Bucket
	server  ftp.Client
)

func store(m *nsq.Message) error {
	ctx, name := context.Background(), string(m.Body)
	objects.PutObject(ctx, "scans", name, "image/png", nil, "")                  // want consumer call idempotent
	objects.PutObject(ctx, "scans", string(uuids.NewV7()), "image/png", nil, "") // want consumer call unguarded
	bucket.PutObject(name, nil)                                                  // want consumer call idempotent
	server.UploadFile(name, nil)                                                 // want consumer call idempotent-looking
	return server.Delete(name + ".old")                                          // want consumer call idempotent
}

func claim(m *nsq.Message) error {
	return bucket.PutObject(string(m.Body), nil, oss.ForbidOverWrite(true)) // want consumer unknown unknown
}

func main() {
	for _, handle := range []nsq.HandlerFunc{store, claim} {
		consumer, _ := nsq.NewConsumer("scans", "files", nsq.NewConfig())
		consumer.AddHandler(handle)
	}
	select {}
}
