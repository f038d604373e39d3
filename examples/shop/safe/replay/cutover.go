package replay

import (
	"context"
	"errors"

	"github.com/idemlint/idemlint/examples/shop/safe/projection"
)

// CutOver catches the target up, validates it and makes it live. If the live
// generation moves on meanwhile it returns projection.ErrBehind; run it again.
func (r Runner) CutOver(ctx context.Context, target projection.Generation) error {
	pointer, err := r.PaidOrders.Pointer(ctx)
	if err != nil || pointer.Live == target {
		return err
	}
	position, err := r.catchUp(ctx, target, pointer.Live)
	if err != nil {
		return err
	}
	if err := r.validate(ctx, target, position); err != nil {
		return err
	}
	return r.PaidOrders.Switch(ctx, target)
}

// RollBack returns to the generation that was live before. It is caught up but
// not validated: whatever made it worth replacing is still in it.
func (r Runner) RollBack(ctx context.Context) error {
	pointer, err := r.PaidOrders.Pointer(ctx)
	if err != nil {
		return err
	}
	if pointer.Previous == "" {
		return errors.New("there is no generation to roll back to")
	}
	if _, err := r.catchUp(ctx, pointer.Previous, pointer.Live); err != nil {
		return err
	}
	return r.PaidOrders.Switch(ctx, pointer.Previous)
}

// catchUp gives the target the events that only the live generation has, and
// returns the position that the target has reached.
func (r Runner) catchUp(ctx context.Context, target, live projection.Generation) (uint64, error) {
	position, err := r.PaidOrders.Position(ctx, target)
	if err != nil {
		return 0, err
	}
	livePosition, err := r.PaidOrders.Position(ctx, live)
	if err != nil {
		return 0, err
	}
	missed, err := r.read(ctx, position+1, livePosition)
	if err != nil {
		return 0, err
	}
	return max(position, livePosition), r.build(ctx, target, missed)
}
