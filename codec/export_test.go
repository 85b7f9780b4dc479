package codec

// These let the tests run every set of kernels that this CPU has.
var Kernels, Use = usableKernels, use

// Tables returns a copy of e's tables.
func Tables(e *Encoding) TablesV1 { return e.t }
