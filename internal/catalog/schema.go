// Package catalog holds what library calls mean, as embedded YAML in the schema that users write.
package catalog

// Catalog is the built-in libraries together with the user's own.
type Catalog struct{}
