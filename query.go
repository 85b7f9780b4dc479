package percent

import (
	"cmp"
	"errors"
	"iter"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/pairs"
	"github.com/percent/percent/internal/text"
)

// A Param is one key of a query, and its value.
type Param struct {
	Key, Value string
	NoValue    bool // there was no '='; it counts only while Value is empty
}

// A Query is what follows the '?' of a URL, or the body of a form. It keeps its
// order and its duplicates.
//
// A Query from a function of this package, or just after Set or Del, has no spare
// capacity, so it can be copied and each copy edited.
type Query []Param

// ErrTooManyParams is a query with more than 10,000 pairs. [Params] has no limit.
var ErrTooManyParams = errors.New("more than 10000 query parameters")

// ParseQuery reads what follows the '?' of a URL. Only '&' separates, empty
// pieces are skipped, and '+' is a space. A malformed escape is a [*codec.Error]
// with its offset in s, and more than 10,000 pairs are [ErrTooManyParams]. After
// either error there are no pairs.
func ParseQuery(s string) (Query, error) { return collect(pairs.NewReader(GoQuery, s), s) }

// ParseForm is [ParseQuery] as a browser does it (WHATWG URL Standard §5.1): it
// copies a malformed escape, and reads what is not UTF-8 as U+FFFD. Its only
// error is [ErrTooManyParams].
func ParseForm(s string) (Query, error) {
	r := pairs.NewReader(browserForm(), s)
	r.DecodesAll = text.FirstInvalid(s) >= 0
	return collect(r, s)
}

// Params yields the pairs of [ParseQuery] one at a time. For a bad pair it yields the error, with the key
// if that is valid, and continues.
func Params(s string) iter.Seq2[Param, error] {
	return func(yield func(Param, error) bool) {
		r := pairs.NewReader(GoQuery, s)
		for r.More() {
			key, value, noValue, err := r.Next()
			if !yield(Param{Key: key, Value: value, NoValue: noValue}, err) {
				return
			}
		}
	}
}

func collect(r pairs.Reader, s string) (Query, error) {
	if s == "" {
		return Query{}, nil
	}
	const limit = 10_000
	n := pairs.Count(s, limit)
	if n > limit {
		return nil, ErrTooManyParams
	}
	q := make(Query, 0, n)
	for r.More() {
		key, value, noValue, err := r.Next()
		if err != nil {
			return nil, err
		}
		q = q[:len(q)+1]
		p := &q[len(q)-1] // field by field, because copying a Param that was just built stalls
		p.Key, p.Value, p.NoValue = key, value, noValue
	}
	return slices.Clip(q), nil
}

var browser struct {
	sync.Once
	*codec.Encoding
}

// browserForm is Form, but it accepts bad input as a browser does.
func browserForm() *codec.Encoding {
	browser.Do(func() { browser.Encoding = text.WithUTF8(Form.Lenient(), codec.UTF8Replace) })
	return browser.Encoding
}

// QueryOf returns the pairs of a url.Values, sorted by key.
func QueryOf(values map[string][]string) Query {
	keys, count := make([]string, 0, usualPairs), 0
	for key, list := range values {
		keys, count = append(keys, key), count+len(list)
	}
	if count == 0 {
		return nil
	}
	slices.Sort(keys)
	q := make(Query, 0, count)
	for _, key := range keys {
		for _, value := range values[key] {
			q.Add(key, value)
		}
	}
	return q
}

// Values returns the pairs as a url.Values.
func (q Query) Values() url.Values {
	values := make(url.Values, len(q))
	firsts := make([]string, len(q)) // one allocation holds each key's first value
	for i, p := range q {
		list, isRepeated := values[p.Key]
		if !isRepeated {
			list = firsts[i : i : i+1]
		}
		values[p.Key] = append(list, p.Value)
	}
	return values
}

func (q Query) index(key string) int {
	return slices.IndexFunc(q, func(p Param) bool { return p.Key == key })
}

// Get returns the first value of key, and whether the key is there at all. For
// the key of "?debug" that is "" and true.
func (q Query) Get(key string) (string, bool) {
	if i := q.index(key); i >= 0 {
		return q[i].Value, true
	}
	return "", false
}

// GetAll returns the values of key in order, or nil if it is not there.
func (q Query) GetAll(key string) (values []string) {
	for _, p := range q {
		if p.Key == key {
			values = append(values, p.Value)
		}
	}
	return values
}

// Add appends a pair, as the built-in append does. That may leave spare capacity,
// so to add to two copies of the result, make one of them with [slices.Clone].
func (q *Query) Add(key, value string) { *q = append(*q, Param{Key: key, Value: value}) }

// Set replaces all the pairs of key with one pair. It goes in the place of the first, or else at the end.
// Like Del, it leaves a copy of q as it was. To do so it copies all the pairs, so build a long query with
// [Query.Add].
func (q *Query) Set(key, value string) {
	first := q.index(key)
	if first < 0 {
		first = len(*q)
	}
	edited := append(make(Query, 0, len(*q)+1), (*q)[:first]...)
	edited = append(edited, Param{Key: key, Value: value})
	*q = slices.Clip(appendOthers(edited, (*q)[first:], key))
}

// Del removes every pair with key. If there is one it copies all the others,
// so build a long query with [Query.Add] rather than cut it down.
func (q *Query) Del(key string) {
	if q.index(key) >= 0 {
		*q = appendOthers(make(Query, 0, len(*q)-1), *q, key)
	}
	*q = slices.Clip(*q)
}

// appendOthers appends the pairs of src that do not have key.
func appendOthers(dst, src Query, key string) Query {
	for _, p := range src {
		if p.Key != key {
			dst = append(dst, p)
		}
	}
	return dst
}

// RawParam returns the first value of key in a query as it is written, not
// decoded, so that "a%2Cb,c" can still be split at its comma. A key matches after
// decoding, as in [ParseQuery]; a malformed one matches nothing.
func RawParam(query, key string) (value string, ok bool) {
	others := pairs.Filter{Keep: allBut(key), Readers: []*codec.Encoding{GoQuery}}
	for query != "" {
		var pair string
		pair, query, _ = strings.Cut(query, "&")
		if others.Refuses(pair) {
			_, value, _ = strings.Cut(pair, "=")
			return value, true
		}
	}
	return "", false
}

// FilterParams returns the pairs of query whose keys keep accepts, as they are written. keep must accept a
// key as both [ParseQuery] and [ParseForm] read it. Empty pairs are dropped. As in [SetParam], a '#' is
// escaped, and so is a ';' at which a server that splits there would find a key that keep refuses.
//
// It goes through the pairs in order, and for each it calls keep once with each distinct reading of a key,
// until keep refuses the pair. So keep may have a state. Most pairs have one reading. A key that is not UTF-8
// has two, and a pair with a ';' also has the keys that such a server would find.
//
// Use it to keep a query's spelling. Like SetParam, it is no defence against a hostile client.
func FilterParams(query string, keep func(key string) bool) string {
	kept, _ := filter(make([]string, 0, usualPairs), query, keep)
	kept = slices.DeleteFunc(kept, func(piece string) bool { return piece == "" })
	return strings.Join(kept, "&")
}

// SetParam is [Query.Set] on a query as it is written. It escapes the new pair with
// [RFC3986]. A key matches if [ParseQuery] or [ParseForm] would read it as key.
//
// It leaves the bytes of every other pair alone, even a malformed one, with two exceptions. It escapes a
// '#', which would end the query, and a ';' at which a server that splits there would find key.
//
// It is no defence against a hostile client, because servers read the other pairs in different ways:
// PHP takes "+key" for key, and net/url may drop a whole query of more than 10,000 pairs. Parse
// such a query, and write a new one with [Query.String], as the example of [Query] does.
func SetParam(query, key, value string) string {
	pair := RFC3986.Encode(key) + "=" + RFC3986.Encode(value)
	kept, gap := filter(make([]string, 0, usualPairs), query, allBut(key))
	if gap < 0 {
		if kept[len(kept)-1] == "" { // the query is empty, or ends with the '&' that the pair needs
			kept = kept[:len(kept)-1]
		}
		gap = len(kept)
	}
	return strings.Join(slices.Insert(kept, gap, pair), "&")
}

// DelParam is [Query.Del] on a query as it is written. It matches keys, and treats
// the other pairs, as [SetParam] does.
func DelParam(query, key string) string {
	kept, _ := filter(make([]string, 0, usualPairs), query, allBut(key))
	return strings.Join(kept, "&")
}

// usualPairs is the size of the lists on the stack, which most queries fit.
const usualPairs = 16

func filter(dst []string, query string, keep func(key string) bool) (kept []string, gap int) {
	return pairs.Filter{Keep: keep, Readers: []*codec.Encoding{GoQuery, browserForm()}}.Apply(dst, query)
}

func allBut(key string) func(string) bool {
	return func(other string) bool { return other != key }
}

// String writes the pairs in order with [RFC3986], so a space is %20. [ParseQuery] gives q back, except for
// an empty key with no value: that would be nothing at all, so it is written "=", and comes back with an
// empty value. For a reader that does not decode ':', as some of magnet links do not, use [QueryValue].
func (q Query) String() string { return q.write(RFC3986, false) }

// Append appends what [Query.String] returns. Like [codec.Encoding.AppendEncode], it may use dst's spare
// capacity as scratch space, and so write past its result.
func (q Query) Append(dst []byte) []byte { return q.appendWith(dst, RFC3986, false) }

// Form writes the pairs as URLSearchParams does: with [Form], always with '=',
// and with U+FFFD for what is not UTF-8.
func (q Query) Form() string { return q.write(browserForm(), true) }

// Canonical writes the pairs to be signed, as AWS Signature Version 4 and OAuth 1
// (RFC 5849 §3.4.1.3.2) do: escaped with [RFC3986], then sorted by key and by
// value, and always with '='.
func (q Query) Canonical() string {
	escaped, size := make(Query, 0, usualPairs), 0
	for _, p := range q {
		key, value := RFC3986.Encode(p.Key), RFC3986.Encode(p.Value)
		escaped = append(escaped, Param{Key: key, Value: value})
		size += len(key) + len(value) + len("=&")
	}
	slices.SortFunc(escaped, func(a, b Param) int {
		return cmp.Or(strings.Compare(a.Key, b.Key), strings.Compare(a.Value, b.Value))
	})
	out := make([]byte, 0, size)
	for i, p := range escaped {
		if i > 0 {
			out = append(out, '&')
		}
		out = append(append(append(out, p.Key...), '='), p.Value...)
	}
	return text.View(out) // nothing else has out
}

func (q Query) write(enc *codec.Encoding, alwaysEquals bool) string {
	size := 0
	for _, p := range q {
		size += len(p.Key) + len(p.Value) + len("=&")
	}
	// Escapes seldom more than double a query.
	const usualGrowth, onStack = 2, 1024
	if usualGrowth*size <= onStack {
		var buf [onStack]byte
		return string(q.appendWith(buf[:0], enc, alwaysEquals))
	}
	buf := q.appendWith(make([]byte, 0, usualGrowth*size), enc, alwaysEquals)
	return text.View(buf) // nothing else has buf
}

func (q Query) appendWith(dst []byte, enc *codec.Encoding, alwaysEquals bool) []byte {
	for i := range q {
		p := &q[i]
		if i > 0 {
			dst = append(dst, '&')
		}
		dst = enc.AppendEncodeString(dst, p.Key)
		if alwaysEquals || !p.NoValue || p.Value != "" || p.Key == "" {
			dst = enc.AppendEncodeString(append(dst, '='), p.Value)
		}
	}
	return dst
}
