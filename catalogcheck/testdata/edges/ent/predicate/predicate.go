// Code generated in the manner of ent, and cut down to what the analyser reads. DO NOT EDIT.

package predicate

import "entgo.io/ent/dialect/sql"

type (
	Purse  func(*sql.Selector)
	Member func(*sql.Selector)
)
