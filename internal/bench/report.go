package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/percent/percent"
)

// report returns each cell's median over the link orders.
func report(cells []*cell) string {
	type place struct{ table, row, column string }
	var tables []string
	ratios, target := map[place][]float64{}, map[place]float64{}
	for _, c := range cells {
		if !slices.Contains(tables, c.Table) {
			tables = append(tables, c.Table)
		}
		p := place{c.Table, c.Row, c.Column}
		ratios[p] = append(ratios[p], c.Ratio)
		target[p] = c.Target
	}
	distinct := func(table string, of func(*cell) string) (list []string) {
		for _, c := range cells {
			if c.Table == table && !slices.Contains(list, of(c)) {
				list = append(list, of(c))
			}
		}
		return list
	}

	var b strings.Builder
	fmt.Fprintf(&b, "%s %s/%s; medians of %d link orders; targets in brackets.\n\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, *processes)
	b.WriteString(describeWorkloads())
	met, all := 0, 0
	for _, table := range tables {
		columns := distinct(table, func(c *cell) string { return c.Column })
		rows := [][]string{append([]string{""}, columns...)}
		for _, name := range slices.Sorted(slices.Values(distinct(table, func(c *cell) string { return c.Row }))) {
			row := []string{name}
			for _, column := range columns {
				p, text := place{table, name, column}, ""
				if len(ratios[p]) > 0 {
					text = figure(median(ratios[p]), target[p])
				}
				if target[p] > 0 {
					if all++; median(ratios[p]) >= target[p] {
						met++
					}
				}
				row = append(row, text)
			}
			rows = append(rows, row)
		}
		fmt.Fprintf(&b, "\n%s:\n\n%s", table, markdown(rows))
	}
	fmt.Fprintf(&b, "\n%d of %d targets met.\n", met, all)
	return b.String()
}

func figure(ratio, target float64) string {
	text := strings.TrimSuffix(fmt.Sprintf("%#.3g", ratio), ".")
	if target > 0 {
		text += fmt.Sprintf(" (%.3g)", target)
	}
	if ratio < target {
		text += " MISS"
	}
	return text
}

func describeWorkloads() string {
	rows := [][]string{{""}, {"Strings"}, {"Mean bytes"}, {"Escaped"}}
	for _, w := range workloads() {
		escapes := 0
		for _, s := range w.strings {
			escapes += strings.Count(percent.RFC3986.Encode(s), "%")
		}
		escaped := fmt.Sprintf("%.0f%%", 100*float64(escapes)/float64(w.size()))
		facts := []string{w.name, fmt.Sprint(len(w.strings)), fmt.Sprint(w.size() / len(w.strings)), escaped}
		for i, fact := range facts {
			rows[i] = append(rows[i], fact)
		}
	}
	return markdown(rows)
}

func markdown(rows [][]string) string {
	var b strings.Builder
	columns := tabwriter.NewWriter(&b, 0, 0, 1, ' ', 0)
	for _, row := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(rows[0]))) {
		fmt.Fprintf(columns, "| %s\t|\n", strings.Join(row, "\t| "))
	}
	check(columns.Flush())
	return b.String()
}
