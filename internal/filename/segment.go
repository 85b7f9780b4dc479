package filename

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/percent/percent/internal/text"
)

// HasSpecialNames says that some segments do not name the file that they spell, whatever their runes.
const HasSpecialNames = runtime.GOOS == "windows"

// RefuseSegment returns why this system would not open the file that a decoded segment spells, or nil.
// Windows has drives, streams and devices, and drops a dot or a space from the end of a name.
func RefuseSegment(segment string) error {
	if !HasSpecialNames {
		return nil
	}
	if strings.HasSuffix(segment, ".") || strings.HasSuffix(segment, " ") {
		return text.Refusal("segment that ends in a dot or a space")
	}
	if _, err := filepath.Localize(segment); err != nil {
		return text.Refusal("name that Windows reserves")
	}
	return nil
}

// HasRefusedSegment reports whether [RefuseSegment] refuses any segment of a name.
func HasRefusedSegment(name string) bool {
	return HasSpecialNames && slices.ContainsFunc(strings.Split(name, "/"), func(segment string) bool {
		return RefuseSegment(segment) != nil
	})
}
