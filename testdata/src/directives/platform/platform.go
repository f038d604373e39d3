// Package platform declares what its functions do, for a package that imports it only indirectly.
package platform

import "net/smtp"

type Transfer struct{ Account, Reference string }

type Bank interface {
	//idemlint:effect payment
	Pay(account string) error

	//idemlint:effect payment key=Reference lifetime=30d
	PayOnce(Transfer) error

	//idemlint:effect provisioning converges
	Open(account string) error
}

//idemlint:effect notification
func Page(who string) {}

//idemlint:harmless
func Trace(text string) { smtp.SendMail("mail:25", nil, "", nil, []byte(text)) }

//idemlint:guard
func First(key string) bool { return key != "" }

//idemlint:guard present
func Seen(key string) bool { return key == "" }
