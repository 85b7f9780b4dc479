// Package portable holds the codec's kernels in plain Go. It serves package
// codec and the generator, and may change.
//
// The generator copies this source into stand-alone files, so it keeps to
// Go 1.21 and the standard library, does without unsafe, and gives no local
// variable the name of a declaration or a field. An if statement whose
// condition starts with a mode of [Encoding] is left out of a copy that does
// not use the mode, and so has no else.
package portable

import "embed"

// Source holds the files that the generator copies.
//
//go:embed tables.go escape.go encode.go decode.go words.go
var Source embed.FS
