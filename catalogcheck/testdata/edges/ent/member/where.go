// Code generated in the manner of ent, and cut down to what the analyser reads. DO NOT EDIT.

package member

import (
	"entgo.io/ent/dialect/sql"
	"example.com/programs/edges/ent/predicate"
)

func Tier(v string) predicate.Member { return sql.FieldEQ("tier", v) }
