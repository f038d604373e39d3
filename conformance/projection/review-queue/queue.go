package reviewqueue

import (
	"context"
	"database/sql"
	"log"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/google/go-github/v93/github"
)

func Mount(r gin.IRouter, db *sql.DB, secret string) {
	r.POST("/github", func(c *gin.Context) {
		payload, err := github.ValidatePayload(c.Request, []byte(secret))
		if err != nil {
			c.AbortWithStatus(http.StatusUnauthorized)
			return
		}
		event, err := github.ParseWebHook(github.WebHookType(c.Request), payload)
		if err != nil {
			c.AbortWithStatus(http.StatusBadRequest)
			return
		}
		switch e := event.(type) {
		case *github.PullRequestEvent:
			err = onPullRequest(c, db, e)
		case *github.PingEvent:
			log.Print(e.GetZen())
		}
		if err != nil {
			c.AbortWithError(http.StatusInternalServerError, err)
		}
	})
}

func onPullRequest(ctx context.Context, db *sql.DB, e *github.PullRequestEvent) (err error) {
	id := e.GetPullRequest().GetID()
	switch e.GetAction() {
	case "closed":
		_, err = db.ExecContext(ctx, `UPDATE pull_requests SET state = 'closed' WHERE id = $1`, id)
	case "reopened":
		_, err = db.ExecContext(ctx, `UPDATE pull_requests SET state = 'open' WHERE id = $1`, id)
	}
	return
}
