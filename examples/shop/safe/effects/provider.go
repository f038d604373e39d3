package effects

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

var errNotFound = errors.New("the provider has no such record")

var client = &http.Client{Timeout: 10 * time.Second}

// A call is an operation at either provider; they speak the same protocol.
type call[Body charge | mail] struct {
	url  string
	body Body
}

func (c call[Body]) execute(ctx context.Context, key string) (string, error) {
	data, err := json.Marshal(c.body)
	if err != nil {
		return "", err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url, bytes.NewReader(data))
	if err != nil {
		return "", err
	}
	req.Header.Set("Idempotency-Key", key)
	return readReference(client.Do(req))
}

func (c call[Body]) find(ctx context.Context, key string) (string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.url+"/"+url.PathEscape(key), nil)
	if err != nil {
		return "", err
	}
	return readReference(client.Do(req))
}

func readReference(resp *http.Response, err error) (string, error) {
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	if resp.StatusCode == http.StatusNotFound {
		return "", errNotFound
	}
	if resp.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s answered %s", resp.Request.URL.Path, resp.Status)
	}
	var record struct {
		ID string `json:"id"`
	}
	err = json.NewDecoder(resp.Body).Decode(&record)
	return record.ID, err
}
