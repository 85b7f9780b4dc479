package spec

import "github.com/percent/percent/internal/layout"

var (
	shapes = []string{
		string(layout.Bool), string(layout.Flags), string(layout.Bits8),
		string(layout.Bits32), string(layout.Bits64), string(layout.Class),
	}
	sizes = []string{"128", "256"}
)

const (
	allBytes = 256
	maxFlags = 64
)

func flagNames(l layout.Layout) (names []string) {
	for _, flag := range l.Of {
		names = append(names, flag.Name)
	}
	return names
}
