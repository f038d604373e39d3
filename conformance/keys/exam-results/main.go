package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"
	"github.com/resend/resend-go/v3"
)

type result struct {
	ExamID, CandidateID, Email, Grade string
}

var mailer = resend.NewClient(os.Getenv("RESEND_API_KEY"))

func main() { lambda.Start(handle) }

func handle(ctx context.Context, event events.SNSEvent) error {
	var errs []error
	for _, record := range event.Records {
		var r result
		if err := json.NewDecoder(strings.NewReader(record.SNS.Message)).Decode(&r); err != nil {
			errs = append(errs, err)
			continue
		}
		errs = append(errs, announce(ctx, r))
	}
	return errors.Join(errs...)
}

func announce(ctx context.Context, r result) error {
	options := new(resend.SendEmailOptions)
	options.IdempotencyKey = strings.Join([]string{"result", r.ExamID, r.CandidateID}, "/")
	email := &resend.SendEmailRequest{From: "exams@example.com", To: []string{r.Email}, Subject: "Your result", Text: r.Grade}
	_, err := mailer.Emails.SendWithOptions(ctx, email, options)
	return err
}
