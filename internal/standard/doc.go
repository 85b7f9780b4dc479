// Package standard has the entries that the root package's functions work with.
// They are copies, since any importer can assign to the root package's own variables.
package standard
