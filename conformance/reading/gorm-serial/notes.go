// Package notes is a library, so the records that it is given are out of sight.
package notes

import (
	"errors"
	"time"

	"gorm.io/gorm"
)

type Note struct {
	ID   uint
	Book uint
}

type Book struct {
	ID    uint
	Notes int
}

//idemlint:entry cron
func Add(db *gorm.DB, note *Note) (err error) {
	for i := 0; i < 3; i++ {
		err = db.Transaction(func(tx *gorm.DB) error {
			if err := tx.Create(note).Error; err != nil {
				return err
			}
			return tx.Model(&Book{}).Where("id = ?", note.Book).Update("notes", gorm.Expr("notes + 1")).Error
		})
		if !errors.Is(err, gorm.ErrDuplicatedKey) {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}
