package read

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// reading is the generated measurements of a row.
type reading struct {
	row                   int
	day                   time.Time
	salinity, temperature float64
}

// readings spells n rows after a header.
func readings(header string, n int, spell func(r reading) string) string {
	return lines(header, n, func(i int) string {
		return spell(reading{i, time.Date(1800, 1, 1+i%80_000, 0, 0, 0, 0, time.UTC), 33 + float64(i%40009)/1e4, float64(i%30011)/1e3 - 2})
	})
}

func plainRows(n int) string {
	return readings("Class,S,T,Date", n, func(r reading) string {
		return fmt.Sprintf("C%d,%.4f,%.3f,%s", r.row%9, r.salinity, r.temperature, r.day.Format(time.DateOnly))
	})
}

// headOf returns a fixture up to the line on which its first row starts.
func headOf(fixture, firstRow string) string {
	head, _, _ := strings.Cut(fixture, "\n"+firstRow)
	return head
}

// generators write about n rows in each format.
var generators = []struct {
	format string
	write  func(b *testing.B, n int) string
}{
	{"csv", func(_ *testing.B, n int) string { return plainRows(n) }},
	{"gzip", func(b *testing.B, n int) string { return gzipped(b, plainRows(n)) }},
	{"european", func(_ *testing.B, n int) string {
		return readings("Classe;Salinit\xe9;T;Date", n, func(r reading) string {
			return strings.ReplaceAll(fmt.Sprintf("\"C\xe9%d\";%.4f;%.3f;%s", r.row%9, r.salinity, r.temperature, r.day.Format("02/01/2006")), ".", ",")
		})
	}},
	{"xlsx", func(b *testing.B, n int) string {
		return workbookOf(b, false, "Data", readings(textRow("Class", "S", "T", "Date"), n, func(r reading) string {
			return fmt.Sprintf(`<row r="%d"><c r="A%[1]d"><v>%d</v></c><c r="B%[1]d"><v>%.4[3]f</v></c><c r="C%[1]d"><v>%.3[4]f</v></c><c r="D%[1]d" s="1"><v>%[5]d</v></c></row>`,
				r.row+2, r.row%9, r.salinity, r.temperature, 40_000+r.row%9000)
		}))
	}},
	{"whp", func(_ *testing.B, n int) string {
		return readings(headOf(whpBottle, "X1"), n, func(r reading) string {
			return fmt.Sprintf("X1, %d,1,2,20240131,4000,%d,%.4f,2,%.3f", r.row/24, r.row%4000, r.salinity, r.temperature)
		}) + "END_DATA\n"
	}},
	{"zip-of-casts", func(b *testing.B, n int) string {
		var files []string
		for i := range n / 1000 {
			files = append(files, fmt.Sprint(i, ".csv"), readings(headOf(whpCast(i, "ITS-90"), "1,20"), 1000, func(r reading) string {
				return fmt.Sprintf("%d,%.3f,1", r.row, r.temperature)
			})+"END_DATA\n")
		}
		return zipped(b, files...)
	}},
	{"odv", func(_ *testing.B, n int) string {
		return readings(headOf(odvSheet, "A\t1"), n, func(r reading) string {
			return fmt.Sprintf("A\t%d\tC\t03/04/2024\t-30\t4000\t%d\t0\t%.3f\t1\t%.4f\t0\t1", r.row/24, r.row%4000, r.temperature, r.salinity)
		})
	}},
	{"cnv", func(_ *testing.B, n int) string {
		return readings(headOf(cnvCast, "      1.000"), n, func(r reading) string {
			return fmt.Sprintf("%11.3f%11.4f  0.000e+00", float64(r.row%4000), r.temperature)
		})
	}},
	{"erddap", func(_ *testing.B, n int) string {
		return readings(headOf(erddapRows, "2024"), n, func(r reading) string {
			return fmt.Sprintf("%s,1,%.3f,1,%.3[2]f,1", r.day.Format(time.RFC3339), r.temperature)
		})
	}},
	{"ghcn", func(_ *testing.B, n int) string {
		return readings(headOf(ghcnList, "XX"), n, func(r reading) string {
			return fmt.Sprintf("XX%09d,%s,TMAX,%.0f,,,S,", r.row/80_000, r.day.Format("20060102"), 10*r.temperature)
		})
	}},
	{"jma", func(b *testing.B, n int) string {
		return shiftJIS(b, readings(headOf(jmaDaily, "2024/1/1,"), n/2, func(r reading) string {
			return fmt.Sprintf("%s,%.1f,8,1,0,1,8,%.1[2]f,8", r.day.Format("2006/1/2"), r.temperature)
		}))
	}},
	{"netcdf", func(b *testing.B, n int) string {
		list := func(n int, scale float64) string {
			return strings.TrimSuffix(lines("", n, func(i int) string { return fmt.Sprint(scale*float64(i%30011), ",") }), ",\n")
		}
		return generate(b, "nc4", fmt.Sprintf(`netcdf g { dimensions: z = %d; y = 1000; x = 1; variables: float z(z); z:units = "m"; z:positive = "down";
float y(y); y:units = "degrees_north"; float x(x); x:units = "degrees_east"; float t(z, y, x), s(z, y, x);
data: z = %s; y = %s; x = 0; t = %s; s = %[4]s; }`, n/1000, list(n/1000, 10), list(1000, 0.0625), list(n, 0.001)))
	}},
}

// BenchmarkRead reads a small and a large generated file of each format.
func BenchmarkRead(b *testing.B) {
	for _, g := range generators {
		for _, rows := range []int{2000, 500_000} {
			b.Run(fmt.Sprint(g.format, "/", rows), func(b *testing.B) {
				path, o := tempFile(b, g.write(b, rows)), map[string]Options{"netcdf": {Slice: "longitude=0"}}[g.format]
				b.ReportAllocs()
				for b.Loop() {
					if tab, err := File(b.Context(), path, o); err != nil || tab.Rows != rows {
						b.Fatalf("got the error %v, or not %d rows", err, rows)
					}
				}
			})
		}
	}
}
