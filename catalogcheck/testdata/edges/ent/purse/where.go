// Code generated in the manner of ent, and cut down to what the analyser reads. DO NOT EDIT.

package purse

import (
	"entgo.io/ent/dialect/sql"
	"entgo.io/ent/dialect/sql/sqlgraph"
	"example.com/programs/edges/ent/predicate"
)

func ID(v string) predicate.Purse     { return sql.FieldEQ("id", v) }
func Status(v string) predicate.Purse { return sql.FieldEQ("status", v) }

func HasOwnerWith(tests ...predicate.Member) predicate.Purse {
	return func(s *sql.Selector) {
		sqlgraph.HasNeighborsWith(s, sqlgraph.NewStep(), func(s *sql.Selector) { tests[0](s) })
	}
}
