package codec

import "github.com/percent/percent/codec/portable"

// Portable lets one run test both sets of kernels.
func (e *Encoding) Portable() *portable.Encoding { return e.portable() }
