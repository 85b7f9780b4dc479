// Package portable holds the codec's kernels in plain Go. It serves package
// codec and the generator, and may change.
//
// The generator copies this source into stand-alone files, so it keeps to
// these rules:
//   - Go 1.21 and the standard library, without unsafe.
//   - min and max take two ints, as in the packages that declare their own.
//   - A name that is declared here, or is a field, means nothing else.
//   - An if statement whose condition starts with a mode of [Encoding] has no
//     else, for a copy that does not use the mode leaves it out.
package portable

import "embed"

// Source holds the files that the generator copies.
//
//go:embed tables.go escape.go encode.go decode.go words.go bounded.go
var Source embed.FS
