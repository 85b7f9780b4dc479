package codec

// These let the tests run every set of kernels that this CPU has.
var Kernels, Use = usableKernels, use
