package pages

import (
	"net/http"
	"time"

	"github.com/google/go-github/v93/github"
	"github.com/gorilla/mux"
	"github.com/jellydator/ttlcache/v3"
	twilio "github.com/twilio/twilio-go/rest/api/v2010"
)

type Server struct {
	secret []byte
	onCall string
	texts  *twilio.ApiService
	seen   *ttlcache.Cache[string, struct{}]
}

func NewRouter(secret []byte, onCall string, texts *twilio.ApiService) http.Handler {
	s := &Server{secret: secret, onCall: onCall, texts: texts, seen: ttlcache.New(ttlcache.WithTTL[string, struct{}](96 * time.Hour))}
	go s.seen.Start()
	r := mux.NewRouter()
	r.Handle("/github", s).Methods(http.MethodPost)
	return r
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	payload, err := github.ValidatePayload(r, s.secret)
	if err != nil {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	event, err := github.ParseWebHook(github.WebHookType(r), payload)
	if err != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	run, ok := event.(*github.WorkflowRunEvent)
	if !ok || run.GetWorkflowRun().GetConclusion() != "failure" {
		return
	}
	if _, found := s.seen.GetOrSet(github.DeliveryID(r), struct{}{}); found {
		return
	}
	params := (&twilio.CreateMessageParams{}).SetTo(s.onCall).SetFrom("+15005550006").SetBody(run.GetRepo().GetName() + " is red")
	if _, err := s.texts.CreateMessage(params); err != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}
