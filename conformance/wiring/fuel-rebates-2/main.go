package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/idemlint/idemlint/conformance/wiring/fuel-rebates-2/pipeline"
	"github.com/idemlint/idemlint/conformance/wiring/fuel-rebates-2/rebates"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	conn, err := amqp.Dial(os.Getenv("AMQP_URL"))
	if err != nil {
		log.Fatal(err)
	}
	ch, err := conn.Channel()
	if err != nil {
		log.Fatal(err)
	}
	scheme := rebates.Scheme{CentsPerLitre: 3}
	log.Fatal(pipeline.Consume(ctx, ch, pipeline.Wrap(pool, scheme.Accrue)))
}
