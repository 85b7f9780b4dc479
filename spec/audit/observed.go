package audit

import (
	"errors"
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/spec"
)

// Observed is [Auditor.Entry] for an observed encoder, with the claims that the
// caller has put on o.Entry.
func (a *Auditor) Observed(o *Observation, terms Terms) (*Report, error) {
	r, err := a.check(o.Entry, terms)
	if err != nil {
		return nil, err
	}
	defer r.addStale()
	r.Observation = o
	if o.Entry.Members.Contains('\n') && !o.Entry.Members.Contains('\v') {
		r.Notes = append(r.Notes,
			"a line feed came out bare: if the encoder was fed line by line, give it the sample whole")
	}
	quirks := o.quirks()
	if len(quirks) == 0 {
		return r, nil
	}

	// No encoding has these quirks, so none is the same.
	if len(r.SameAs) > 0 {
		r.Nearest = r.SameAs[0] + ", but it "
	} else {
		r.Nearest += " and "
	}
	r.SameAs, r.Nearest = nil, r.Nearest+strings.Join(quirks, " and ")
	if escape, err := spec.StandardEntry("JSEscape"); err == nil && o.isEscape(escape) {
		r.SameAs, r.Nearest = []string{escape.Name}, ""
	}
	if r.Context.Text != "" && o.losesUTF8() {
		r.add(Irreversible, codec.SetOf(sampleNonASCII), "RFC 3986 §2.1, §2.5", func(string) string {
			return fmt.Sprintf("%q is written as %q, which does not decode to its UTF-8", sampleNonASCII, o.Written)
		})
	}
	return r, nil
}

// losesUTF8 reports whether text beyond ASCII fails to decode to its UTF-8.
func (o *Observation) losesUTF8() bool { return o.NonASCII == AsUnits || o.NonASCII == Otherwise }

// isEscape reports whether the encoder is JavaScript's escape, which writes
// Latin-1 as %XX.
func (o *Observation) isEscape(escape *spec.Entry) bool {
	return o.NonASCII == AsUnits && !strings.HasPrefix(o.Written, "%u") && !o.MixedHex &&
		o.Entry.Members == escape.Members && o.Entry.Options == escape.Options
}

// quirks lists what the encoder does that no entry can.
func (o *Observation) quirks() (list []string) {
	if o.MixedHex {
		list = append(list, "mixes the cases of hex digits")
	}
	if o.losesUTF8() {
		list = append(list, fmt.Sprintf("writes %q as %q", sampleNonASCII, o.Written))
	}
	return list
}

// Reproducible returns nil if a spec can say what the report's subject does.
func (r *Report) Reproducible() error {
	if o := r.Observation; o != nil && len(o.quirks()) > 0 {
		return errors.New("no spec can reproduce this encoder: it " + strings.Join(o.quirks(), " and "))
	}
	if r.Kind == spec.Encoding {
		if _, err := codec.New(r.Members, r.Options); err != nil {
			return fmt.Errorf("no spec can reproduce this encoder, because it loses data: %w", err)
		}
	}
	return nil
}
