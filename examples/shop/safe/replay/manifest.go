package replay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/idemlint/idemlint/examples/shop/safe/effects"
	"github.com/idemlint/idemlint/examples/shop/safe/projection"
)

// A Manifest says what one replay is for and what it may do.
type Manifest struct {
	ID         string                `json:"replay_id"`
	Revision   string                `json:"revision"`
	ApprovedBy string                `json:"approved_by"`
	From       uint64                `json:"from"`
	Through    uint64                `json:"through"`
	Target     projection.Generation `json:"target_generation"`
	Allow      []effects.Name        `json:"allow"`
}

// ErrLiveTarget keeps a typo from turning a rebuild into a rewrite in place.
var ErrLiveTarget = errors.New("the target is the live projection")

func (r Runner) check(ctx context.Context, m Manifest) error {
	if m.ID == "" || m.Revision == "" || m.ApprovedBy == "" {
		return errors.New("a manifest needs an id, a revision and an approval")
	}
	if m.From < 1 || m.Through < m.From {
		return fmt.Errorf("%d through %d is no range of positions", m.From, m.Through)
	}
	for _, name := range m.Allow {
		if !slices.ContainsFunc(r.Effectors, func(e effects.Effector) bool { return e.Name() == name }) {
			return fmt.Errorf("there is no effector %q", name)
		}
	}
	pointer, err := r.PaidOrders.Pointer(ctx)
	if err != nil {
		return err
	}
	if m.Target == pointer.Live {
		return fmt.Errorf("%w: %s", ErrLiveTarget, m.Target)
	}
	_, err = r.PaidOrders.Position(ctx, m.Target) // fails unless the generation exists
	return err
}

func (r Runner) record(ctx context.Context, m Manifest) error {
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	_, err = r.DB.ExecContext(ctx, `
		INSERT INTO replay_manifests (replay_id, manifest) VALUES (?, ?)
		ON CONFLICT (replay_id, manifest) DO NOTHING`, m.ID, string(text))
	return err
}
