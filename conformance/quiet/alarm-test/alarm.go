package alarm

import (
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/rs/xid"
	twilio "github.com/twilio/twilio-go/rest/api/v2010"
)

func ScheduleTest(s gocron.Scheduler, api *twilio.ApiService, caretaker string) error {
	weekly := gocron.WeeklyJob(1, gocron.NewWeekdays(time.Monday), gocron.NewAtTimes(gocron.NewAtTime(10, 0, 0)))
	_, err := s.NewJob(weekly, gocron.NewTask(func() error {
		params := new(twilio.CreateMessageParams).SetTo(caretaker).SetBody("Alarm test " + xid.New().String())
		_, err := api.CreateMessage(params)
		return err
	}))
	return err
}
