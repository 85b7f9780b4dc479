// Package portable holds the codec's kernels in plain Go, without unsafe. Package codec's kernels.go says
// what each must do.
package portable

import "github.com/percent/percent/internal/unroll"

// Encoding is what these kernels read of an encoding: codec.UnrolledV1.
type Encoding struct {
	Cells       *[256]uint32
	Preserve    *[4]uint64
	SpaceAsPlus bool
	PlusAsSpace bool
	KeepValid   bool
	Lenient     bool
}

const cellChanged, cellCountShift = unroll.CellChanged, unroll.CellCountShift
