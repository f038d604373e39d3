// Code generated in the manner of ent, and cut down to what the analyser reads. DO NOT EDIT.

package ent

import (
	"context"

	"entgo.io/ent/dialect/sql/sqlgraph"
	"example.com/programs/edges/ent/predicate"
)

type (
	Client struct {
		Purse  *PurseClient
		Member *MemberClient
	}
	Tx           Client
	PurseClient  struct{}
	PurseCreate  struct{}
	PurseUpdate  struct{}
	PurseQuery   struct{}
	MemberClient struct{}
	MemberCreate struct{}
	MemberUpdate struct{}
)

func NewClient() *Client { return &Client{} }

func (c *Client) Tx(context.Context) (*Tx, error) { return (*Tx)(c), nil }
func (*Tx) Commit() error                         { return nil }

func (*PurseCreate) createSpec() *sqlgraph.CreateSpec  { return sqlgraph.NewCreateSpec("purses", nil) }
func (*MemberCreate) createSpec() *sqlgraph.CreateSpec { return sqlgraph.NewCreateSpec("members", nil) }

func (*PurseClient) Update() *PurseUpdate                    { return &PurseUpdate{} }
func (u *PurseUpdate) Where(...predicate.Purse) *PurseUpdate { return u }
func (u *PurseUpdate) AddCoins(int) *PurseUpdate             { return u }
func (u *PurseUpdate) SetStatus(string) *PurseUpdate         { return u }
func (u *PurseUpdate) SetOwnerID(string) *PurseUpdate        { return u }
func (u *PurseUpdate) SetColour(string) *PurseUpdate         { return u }
func (u *PurseUpdate) ClearColour() *PurseUpdate             { return u }
func (u *PurseUpdate) ClearLabel() *PurseUpdate              { return u }
func (u *PurseUpdate) ClearPin() *PurseUpdate                { return u }
func (u *PurseUpdate) RemoveBadgeIDs(...string) *PurseUpdate { return u }
func (u *PurseUpdate) Exec(ctx context.Context) error        { return sqlgraph.UpdateNode(ctx, nil, nil) }

func (*PurseClient) Query() *PurseQuery                    { return &PurseQuery{} }
func (q *PurseQuery) Where(...predicate.Purse) *PurseQuery { return q }
func (q *PurseQuery) Count(ctx context.Context) (int, error) {
	return sqlgraph.CountNodes(ctx, nil, nil)
}

func (*MemberClient) Update() *MemberUpdate                     { return &MemberUpdate{} }
func (u *MemberUpdate) Where(...predicate.Member) *MemberUpdate { return u }
func (u *MemberUpdate) SetTier(string) *MemberUpdate            { return u }
func (u *MemberUpdate) Exec(ctx context.Context) error          { return sqlgraph.UpdateNode(ctx, nil, nil) }
