package wallet

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/go-resty/resty/v2"
	"github.com/patrickmn/go-cache"
)

func idempotency(store *cache.Cache) gin.HandlerFunc {
	return func(c *gin.Context) {
		key := c.GetHeader("Idempotency-Key")
		if key == "" {
			c.AbortWithStatusJSON(http.StatusBadRequest, gin.H{"error": "Idempotency-Key is required"})
			return
		}
		if err := store.Add(key, struct{}{}, cache.NoExpiration); err != nil {
			c.AbortWithStatus(http.StatusConflict)
			return
		}
		c.Next()
	}
}

type withdrawal struct {
	IBAN  string `json:"iban" binding:"required"`
	Cents int64  `json:"cents" binding:"required"`
}

func Router(bankURL string) *gin.Engine {
	bank := resty.New().SetBaseURL(bankURL)
	r := gin.New()
	v1 := r.Group("/v1", idempotency(cache.New(cache.NoExpiration, 0)))
	v1.POST("/withdrawals", func(c *gin.Context) {
		var w withdrawal
		if c.BindJSON(&w) != nil {
			return
		}
		if _, err := bank.R().SetBody(w).Post("/payouts"); err != nil {
			c.Status(http.StatusBadGateway)
			return
		}
		c.Status(http.StatusAccepted)
	})
	return r
}
