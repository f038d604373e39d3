package spend

import (
	"context"
	"database/sql"

	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/ThreeDotsLabs/watermill/message/router/middleware"

	"github.com/idemlint/idemlint/conformance/wiring/campaign-spend-2/budgets"
	"github.com/idemlint/idemlint/conformance/wiring/campaign-spend-2/platform"
)

func Run(ctx context.Context, db *sql.DB, broker message.Subscriber) error {
	router := message.NewDefaultRouter(watermill.NewStdLogger(false, false))
	router.AddMiddleware(middleware.Recoverer, platform.Inbox(db))
	router.AddConsumerHandler("campaign-spend", "ad-clicks", broker, budgets.Repository{DB: db}.OnClick)
	return router.Run(ctx)
}
