package weather

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/japanese"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

// The Japan Meteorological Agency's downloads are specified at
// https://www.data.jma.go.jp/risk/obsdl/top/help3. Under the time of the
// download come a row of stations, a row of items, and up to two rows that say
// which part of its item a column holds.

// jmaStart matches the time of the download or, if that was removed, a heading with quality columns.
var jmaStart = regexp.MustCompile(`^\s*"?ダウンロードした時刻[^\r\n]*[\r\n][\s,]*[^\r\n]*,[^\r\n]*[\r\n]+(年|,)|` +
	`^\s*(,[^\r\n]*[\r\n]+)?年[^\r\n]*[\r\n]+(,[^\r\n]*[\r\n]+)?,[^\r\n]*品質情報`)

func isJMA(in *format.Input) bool {
	return !in.Overruled() && ((strings.Contains(in.Top, "年") || strings.Contains(in.Top, "時刻")) &&
		jmaStart.MatchString(in.Top) || isShiftJISJMA(in))
}

func isShiftJISJMA(in *format.Input) bool {
	const year = "\x94\x4e" // 年
	if in.Options.Encoding != "" || !bytes.Contains(in.Head, []byte(year)) {
		return false
	}
	top, err := japanese.ShiftJIS.NewDecoder().Bytes(in.Head)
	return err == nil && jmaStart.Match(top)
}

// jmaQuality condemns values from too few readings (4), doubtful ones (2, 3) and absent ones (0, 1).
// JMA's own statistics use nearly complete ones (5) as they do normal ones (8).
var jmaQuality = format.BadFlags("JMA", "0|1|2|3|4")

// jmaMean is the one heading that keeps its spelling: an event study calls it Tmean in any case.
const jmaMean = "平均気温(℃)"

var jmaWords = map[string]string{
	"年月日": "Date", "年月日時": "Date", "年月": "Date", "年": "Year", "月": "Month", "日": "Day", "時": "Hour", "曜日": "Weekday",
	"平均気温": "Tmean", "最高気温": "Tmax", "最低気温": "Tmin", "気温": "Air temperature", "露点温度": "Dew point",
	"日最高気温の平均": "Mean Tmax", "日最低気温の平均": "Mean Tmin",
	"降水量の合計": "Precipitation", "降水量": "Precipitation", "10分間降水量の最大": "Max 10-minute precipitation",
	"1時間降水量の最大": "Max 1-hour precipitation",
	"日照時間":      "Sunshine", "合計全天日射量": "Solar radiation", "日射量": "Solar radiation",
	"最深積雪": "Max snow depth", "積雪": "Snow depth", "降雪量合計": "Snowfall", "降雪": "Snowfall",
	"平均風速": "Wind", "風速": "Wind", "最大風速": "Max wind", "最大瞬間風速": "Max gust", "最多風向": "Prevailing wind direction",
	"平均湿度": "Humidity", "相対湿度": "Humidity", "最小相対湿度": "Min humidity", "平均蒸気圧": "Vapour pressure",
	"蒸気圧":    "Vapour pressure",
	"平均現地気圧": "Air pressure", "現地気圧": "Air pressure", "平均海面気圧": "Sea-level pressure", "海面気圧": "Sea-level pressure",
	"最低海面気圧": "Min sea-level pressure",
	"平均雲量":   "Cloud cover", "雲量": "Cloud cover", "視程": "Visibility", "天気": "Weather",
	"天気概況(昼：06時～18時)": "Daytime weather", "天気概況(夜：18時～翌日06時)": "Night weather",
	"品質情報": "quality", "均質番号": "homogeneity", "現象なし情報": "absent", "時分": "time", "風向": "direction", "平年値": "normal",
	"平年差": "anomaly",
}

var jmaUnits = strings.NewReplacer("℃", quantity.Celsius, "％", "%", "㎡", "m²", "時間", "h", "10分比", "tenths of sky",
	"16方位", "")

// jmaTerm translates a heading if it can, and takes off its unit.
func jmaTerm(heading string) (name, unit string) {
	if name, ok := jmaWords[heading]; ok {
		return name, ""
	}
	stem, unit, _ := strings.Cut(strings.TrimSuffix(heading, ")"), "(")
	if name, ok := jmaWords[stem]; ok {
		return name, jmaUnits.Replace(unit)
	}
	return heading, ""
}

// jmaReader gives a row for each line and station.
type jmaReader struct {
	format.Content
	lines       *format.LineReader
	keepFlagged bool
	stations    phrase.Dictionary
	sources     []jmaSource // for each column of the file
	line        []string
	station     int // whose row of the line is next
	cells       []string
	marked      int // values that are marked as made from too few readings
}

// jmaSource says where a column of the file goes.
type jmaSource struct {
	field   int
	station int // -1 for all
}

func openJMA(in *format.Input) (*format.Content, error) {
	if isShiftJISJMA(in) {
		if err := in.UseEncoding("shift_jis"); err != nil {
			return nil, err
		}
	}
	r := &jmaReader{lines: in.Lines(), keepFlagged: in.Options.KeepFlagged}
	r.Name, r.Next = "JMA download", r.row
	var heading [][]string
	for {
		if err := r.readLine(); err != nil {
			return nil, err
		}
		if notation.CountDigits([]byte(r.line[0])) > 0 {
			break
		}
		if !strings.HasPrefix(r.line[0], "ダウンロード") {
			heading = append(heading, r.line)
		}
		if len(heading) > 5 {
			return nil, fmt.Errorf("line %d should start with a date, as JMA's headings end before it", r.lines.Line)
		}
	}
	if len(heading) == 0 {
		return nil, fmt.Errorf("line %d should be JMA's heading", r.lines.Line)
	}
	r.describe(heading)
	return &r.Content, nil
}

// readLine moves to the next line that has any cell filled.
func (r *jmaReader) readLine() error {
	for {
		line, err := r.lines.NextData()
		if err != nil {
			return err
		}
		r.line = format.SplitCells(strings.ReplaceAll(line, `"`, ""), ",")
		if len(format.TrimCells(r.line, 0)) > 0 {
			return nil
		}
	}
}

// describe makes a field of each item and part, which all stations share.
func (r *jmaReader) describe(heading [][]string) {
	items := slices.IndexFunc(heading, func(row []string) bool { return strings.HasPrefix(row[0], "年") })
	if items < 0 {
		items = min(1, len(heading)-1)
	}
	cell := func(row, column int) string {
		if row < 0 || column >= len(heading[row]) {
			return ""
		}
		return heading[row][column]
	}
	index, taken, value := map[string]int{}, map[string]bool{}, -1
	for column := range format.TrimCells(heading[items], 1) {
		var parts []string
		for row := items + 1; row < len(heading); row++ {
			parts = append(parts, cell(row, column))
		}
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
		f := jmaField(cmp.Or(cell(items, column), "年月日"), parts)
		source := jmaSource{station: -1}
		station := cell(items-1, column)
		if station != "" && !strings.HasPrefix(station, "集計") { // not the start or end of a period
			source.station = int(r.stations.Code(station))
		}
		key := strings.TrimPrefix(phrase.FreeName(fmt.Sprint(source.station, ":", f.Name), taken),
			fmt.Sprint(source.station, ":"))
		var known bool
		if source.field, known = index[key]; !known {
			source.field = len(r.Fields)
			index[key] = len(r.Fields)
			r.Fields = append(r.Fields, f)
		}
		switch rule := (format.FlagRule{Value: value, Flag: source.field, Scheme: jmaQuality}); {
		case slices.Contains(parts, "品質情報"):
			if !known && value >= 0 {
				r.Flags = append(r.Flags, rule)
			}
		case !slices.Contains(parts, "現象なし情報") && !slices.Contains(parts, "均質番号"):
			value = source.field
		}
		r.sources = append(r.sources, source)
	}
	if len(r.stations.Words) > 1 {
		r.Fields = append(r.Fields, format.Field{Name: "Station"})
	}
	r.cells = make([]string, len(r.Fields))
}

func jmaField(item string, parts []string) (f format.Field) {
	f.Name, f.Unit = jmaTerm(item)
	if item == jmaMean && len(parts) == 0 {
		f.Name = jmaMean
	}
	for _, part := range parts {
		name, unit := jmaTerm(part)
		f.Name, f.Unit = f.Name+" "+name, unit
		if phrase.OneOf(name, "quality|homogeneity|absent|time") {
			f.Holds.Role = quantity.Identifier
		}
	}
	return f
}

func (r *jmaReader) row() ([]string, int, error) {
	if r.station == max(1, len(r.stations.Words)) {
		err := r.readLine()
		if errors.Is(err, io.EOF) && r.marked > 0 {
			r.Notes = append(r.Notes, fmt.Sprintf("Left out %s that JMA marks with ] as made from too few readings.",
				phrase.Count(r.marked, "value")))
		}
		if err != nil {
			return nil, 0, err
		}
		r.station = 0
	}
	r.line = format.TrimCells(r.line, len(r.sources))
	if len(r.line) != len(r.sources) {
		return nil, 0, format.WrongWidth(r.lines.Line, len(r.line), len(r.sources))
	}
	clear(r.cells)
	for column, source := range r.sources {
		if source.station < 0 || source.station == r.station {
			r.cells[source.field] = r.value(r.line[column])
		}
	}
	if len(r.stations.Words) > 1 {
		r.cells[len(r.cells)-1] = r.stations.Words[r.station]
	}
	r.station++
	return r.cells, r.lines.Line, nil
}

var jmaMonth = regexp.MustCompile(`^(\d{4})[/年](\d\d?)月?$`)

// value reads the marks that stand in for quality columns when a download keeps the screen's symbols.
func (r *jmaReader) value(cell string) string {
	if strings.HasSuffix(cell, "]") && !r.keepFlagged {
		r.marked++
		return ""
	}
	if bare := strings.TrimRight(cell, " )]*"); !strings.Contains(cell, "(") {
		cell = bare
	}
	switch cell {
	case "///", "×", "#":
		return ""
	case "--", "0+": // none fell; a trace of cloud
		return "0"
	case "10-":
		return "10"
	}
	if day, hour, ok := strings.Cut(cell, "日"); ok && strings.HasSuffix(hour, "時") {
		return day + "日 " + strings.TrimSuffix(hour, "時") + ":00"
	}
	return jmaMonth.ReplaceAllString(cell, "$1/$2/1")
}
