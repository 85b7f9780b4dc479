// Package kongflags has the checks that the command's flags and a pin's flags share.
package kongflags

import (
	"fmt"

	"github.com/alecthomas/kong"
)

// RefuseRepeats finds a flag whose second value would silently replace its first.
func RefuseRepeats(ctx *kong.Context) error {
	seen := map[*kong.Flag]bool{}
	for _, step := range ctx.Path {
		if f := step.Flag; f != nil && !f.IsCumulative() && !f.IsBool() {
			if seen[f] {
				return fmt.Errorf("--%s is given twice, and takes one value", f.Name)
			}
			seen[f] = true
		}
	}
	return nil
}
