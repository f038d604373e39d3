package notify

import "net/smtp"

type Unwired struct{}

func (Unwired) Notify(to string) error { return smtp.SendMail("mail:25", nil, "", []string{to}, nil) }
