package figuretest

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"image"
	"image/png"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"ecotone/ml/mltest"
)

// point is a position on the page, in points from its bottom left, or else in a panel's data.
type point struct{ x, y float64 }

type rectangle struct{ min, max point }

func (r rectangle) holds(p point) bool {
	const slack = 0.5
	return p.x > r.min.x-slack && p.x < r.max.x+slack && p.y > r.min.y-slack && p.y < r.max.y+slack
}

func (r rectangle) centre() point { return point{(r.min.x + r.max.x) / 2, (r.min.y + r.max.y) / 2} }

type text struct {
	words  string
	at     point  // of the start of its baseline
	turned bool   // it reads upward
	after  string // the colour of the path before it, which in a legend is its swatch
}

type path struct {
	points []point
	color  string // as #RRGGBB
	filled bool
	dot    bool // it is a circle
}

func (p path) bounds() rectangle {
	r := rectangle{p.points[0], p.points[0]}
	for _, q := range p.points {
		r.min = point{min(r.min.x, q.x), min(r.min.y, q.y)}
		r.max = point{max(r.max.x, q.x), max(r.max.y, q.y)}
	}
	return r
}

type picture struct {
	rectangle
	image image.Image
}

// drawing is what an SVG file shows.
type drawing struct {
	t        *testing.T
	texts    []text
	paths    []path
	pictures []picture
}

// element is any of the SVG elements that a figure has.
type element struct {
	XMLName   xml.Name
	X         float64   `xml:"x,attr"`
	Y         float64   `xml:"y,attr"`
	Width     string    `xml:"width,attr"`
	Height    string    `xml:"height,attr"`
	D         string    `xml:"d,attr"`
	Style     string    `xml:"style,attr"`
	Transform string    `xml:"transform,attr"`
	Href      string    `xml:"href,attr"`
	Text      string    `xml:",chardata"`
	Children  []element `xml:",any"`
}

func readSVG(t *testing.T, name string) *drawing {
	t.Helper()
	var root element
	mltest.OK(t, xml.Unmarshal([]byte(mltest.Read(name)), &root))
	d := &drawing{t: t}
	d.add(root, point{}, 0)
	return d
}

var (
	translation = regexp.MustCompile(`^translate\((.*), (.*)\)$`)
	rotation    = regexp.MustCompile(`^rotate\((.*)\)$`)
	step        = regexp.MustCompile(`([MLA])(?:\S+ \S+ \S+ \S+ )?([-+.\de]+),([-+.\de]+)`)
	paint       = regexp.MustCompile(`(fill|stroke):(#\w{6})`)
)

// add takes in an element whose coordinates are turned by some degrees about an origin.
func (d *drawing) add(e element, origin point, degrees float64) {
	if m := translation.FindStringSubmatch(e.Transform); m != nil {
		origin = point{origin.x + number(m[1]), origin.y + number(m[2])}
	}
	if m := rotation.FindStringSubmatch(e.Transform); m != nil {
		degrees += number(m[1])
	}
	switch e.XMLName.Local {
	case "text":
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		at := point{origin.x + e.X*cos + e.Y*sin, origin.y + e.X*sin - e.Y*cos}
		last := d.paths[len(d.paths)-1]
		d.texts = append(d.texts, text{words: e.Text, at: at, turned: degrees == 90, after: last.color})
	case "path":
		d.paths = append(d.paths, readPath(e))
	case "image":
		file := mltest.Must(base64.StdEncoding.DecodeString(strings.TrimPrefix(e.Href, "data:image/png;base64,")))
		bounds := rectangle{point{e.X, -e.Y - number(e.Height)}, point{e.X + number(e.Width), -e.Y}}
		d.pictures = append(d.pictures, picture{bounds, mltest.Must(png.Decode(bytes.NewReader(file)))})
	}
	for _, child := range e.Children {
		d.add(child, origin, degrees)
	}
}

func readPath(e element) path {
	var p path
	if m := paint.FindStringSubmatch(e.Style); m != nil {
		p.filled, p.color = m[1] == "fill", m[2]
	}
	for _, m := range step.FindAllStringSubmatch(e.D, -1) {
		p.points = append(p.points, point{number(m[2]), number(m[3])})
		p.dot = p.dot || m[1] == "A"
	}
	return p
}

// number reads a value as a figure writes it: south and west are negative, and a date is its day of the year.
func number(s string) float64 {
	if date, err := time.Parse("2 Jan", s); err == nil {
		return float64(date.YearDay())
	}
	v, err := strconv.ParseFloat(strings.Replace(strings.TrimRight(s, "°NSEW"), "−", "-", 1), 64)
	switch {
	case err != nil:
		return math.NaN()
	case strings.ContainsAny(s, "SW"):
		return -v
	}
	return v
}

func words(texts []text) []string {
	var all []string
	for _, t := range texts {
		all = append(all, t.words)
	}
	return all
}

// says checks that each phrase is written somewhere.
func (d *drawing) says(phrases ...string) {
	d.t.Helper()
	mltest.Holds(d.t, strings.Join(words(d.texts), " "), phrases...)
}

// stated returns the number that the group in a pattern finds in the text.
func (d *drawing) stated(pattern string) float64 {
	d.t.Helper()
	m := regexp.MustCompile(pattern).FindStringSubmatch(strings.Join(words(d.texts), " "))
	if m == nil {
		d.t.Fatalf("nothing matches %q in %q", pattern, words(d.texts))
	}
	return number(m[1])
}

// find returns the first text that matches the whole of a pattern.
func (d *drawing) find(pattern string) text {
	d.t.Helper()
	whole := regexp.MustCompile("^" + pattern + "$")
	i := slices.IndexFunc(d.texts, func(t text) bool { return whole.MatchString(t.words) })
	if i < 0 {
		d.t.Fatalf("nothing matches %q in %q", pattern, words(d.texts))
	}
	return d.texts[i]
}

// key returns the colour of the legend's entry that matches a pattern.
func (d *drawing) key(pattern string) string {
	d.t.Helper()
	return d.find(pattern).after
}
