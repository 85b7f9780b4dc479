//go:build !amd64 || purego

package codec

func (e *Encoding) encode(s string) string { return e.portable().Encode(s) }

func (e *Encoding) appendEncode(dst, src []byte) []byte { return e.portable().AppendEncode(dst, src) }

func (e *Encoding) decode(s string) (string, error) {
	s, err := e.portable().Decode(s)
	return s, fromPortable(err)
}

func (e *Encoding) appendDecode(dst, src []byte) ([]byte, error) {
	dst, err := e.portable().AppendDecode(dst, src)
	return dst, fromPortable(err)
}
