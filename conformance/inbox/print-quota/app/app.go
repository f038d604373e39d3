package app

import (
	"context"
)

type Inbox interface {
	Add(ctx context.Context, id string) (added bool, err error)
}

type Quotas interface {
	Spend(ctx context.Context, student string, pages int) error
}

type Repos struct {
	Inbox  Inbox
	Quotas Quotas
}

type UnitOfWork interface {
	Do(ctx context.Context, fn func(Repos) error) error
}

type JobPrinted struct {
	JobID, Student string
	Pages          int
}

type Service struct{ UoW UnitOfWork }

func (s Service) OnJobPrinted(ctx context.Context, e JobPrinted) error {
	return s.UoW.Do(ctx, func(r Repos) error {
		added, err := r.Inbox.Add(ctx, e.JobID)
		if err != nil {
			return err
		}
		if added {
			return r.Quotas.Spend(ctx, e.Student, e.Pages)
		}
		return nil
	})
}
