package percent_test

import (
	"fmt"

	"github.com/percent/percent"
)

// knownKeys writes a new query, with one value for each key that it knows.
func knownKeys(query string) (string, error) {
	sent, err := percent.ParseQuery(query)
	if err != nil {
		return "", err
	}
	known := percent.Query{{Key: "tenant", Value: "t1"}}
	for _, key := range []string{"q", "page"} {
		if value, ok := sent.Get(key); ok {
			known.Add(key, value)
		}
	}
	return known.String(), nil
}

// Servers read an odd or very long query in different ways. To pass on a query that you do not trust,
// write a new one, so that none of its spelling is kept.
func ExampleQuery_knownKeys() {
	fmt.Println(knownKeys("+tenant=t2&q=5;tenant=t2&q=6"))
	// Output: tenant=t1&q=5%3Btenant%3Dt2 <nil>
}
