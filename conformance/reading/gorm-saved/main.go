package main

import (
	"context"
	"encoding/json"
	"log"
	"net/smtp"
	"os"

	"github.com/hibiken/asynq"
	"gorm.io/gorm"
)

var db *gorm.DB

// Request is a task's payload.
type Request struct {
	ID     uint64
	Number string
	Lines  []struct{ Part, Count uint64 }
}

type Parcel struct {
	ID     uint64
	Number string
	Owner  string
	Stage  int
}

type Part struct {
	ID    uint64
	Stock int
}

type Booking struct {
	ID     uint64 `gorm:"primaryKey"`
	PartID uint64 `gorm:"primaryKey"`
}

func announce(r Request) error {
	var parcel Parcel
	if err := db.Where("number = ?", r.Number).First(&parcel).Error; err != nil || parcel.Stage != 2 {
		return err
	}
	if err := smtp.SendMail("mail:25", nil, "depot", []string{parcel.Owner}, []byte("on its way")); err != nil {
		return err
	}
	parcel.Stage = 5
	return db.Save(&parcel).Error
}

func book(r Request) error {
	if err := db.Where("id = ?", r.ID).First(&Booking{}).Error; err != gorm.ErrRecordNotFound {
		return err
	}
	tx := db.Begin()
	for _, line := range r.Lines {
		if err := tx.Model(&Part{}).Where("id = ?", line.Part).Update("stock", gorm.Expr("stock - ?", line.Count)).Error; err != nil {
			tx.Rollback()
			return err
		}
	}
	var bookings []Booking
	for _, line := range r.Lines {
		bookings = append(bookings, Booking{ID: r.ID, PartID: line.Part})
	}
	if err := tx.Model(&Booking{}).Create(&bookings).WithContext(context.Background()).Error; err != nil {
		tx.Rollback()
		return err
	}
	return tx.Commit().Error
}

func sweep(Request) error {
	return db.Transaction(func(tx *gorm.DB) error {
		var lost []*Parcel
		if err := tx.Where("stage IN ?", []int{0, 1}).Find(&lost).Error; err != nil {
			return err
		}
		var ids []uint64
		for _, parcel := range lost {
			ids = append(ids, parcel.ID)
		}
		if len(ids) == 0 {
			return nil
		}
		if err := tx.Model(&Parcel{}).Where("id IN ?", ids).Update("stage", 9).Error; err != nil {
			return err
		}
		return tx.Model(&Part{}).Where("id IN ?", ids).Update("stock", gorm.Expr("stock + 1")).Error
	})
}

func handle(work func(Request) error) func(context.Context, *asynq.Task) error {
	return func(_ context.Context, task *asynq.Task) error {
		var r Request
		if err := json.Unmarshal(task.Payload(), &r); err != nil {
			return err
		}
		return work(r)
	}
}

func main() {
	var err error
	if db, err = gorm.Open(nil); err != nil {
		log.Fatal(err)
	}
	mux := asynq.NewServeMux()
	mux.HandleFunc("announce", handle(announce))
	mux.HandleFunc("book", handle(book))
	mux.HandleFunc("sweep", handle(sweep))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
