package read

import (
	"slices"
	"strings"
	"testing"

	"ecotone/ml/table"
)

// roleCells returns the cells of the first column that has a role.
func roleCells(tab *table.Table, role string) string {
	i := slices.Index(strings.Split(guessed(tab), ","), role)
	if i < 0 {
		return "none"
	}
	return cellsOf(tab.Columns[i], tab.Rows)
}

// Each scheme is given with all the flags in its table.
func TestFlagSchemes(t *testing.T) {
	for scheme, flags := range map[string]struct{ good, bad string }{
		"ARGO":       {"01258", "349"},
		"BODC":       {"<>ABCDEGHIPRSTUW", "KLMNOQX"},
		"ESEAS":      {"0125", "346789"},
		"GTSPP":      {"0125", "349"},
		"IODE":       {"12", "349"},
		"OCEANSITES": {"012578", "349"},
		"ODV":        {"01", "48"},
		"PANGAEA":    {"*#<>", "?/"},
		"QARTOD":     {"12", "349"},
		"SEADATANET": {"0125678BQ", "349A"},
		"WOCEBOTTLE": {"12", "3456789"},
		"WOCECTD":    {"1267", "3459"},
		"WOCESAMPLE": {"12678", "3459"},
		"WOD":        {"0", "123456789"},
	} {
		all := flags.good + flags.bad
		text := lines("Cruise\tStation\tType\tOxygen\tQV:"+scheme, len(all), func(i int) string {
			return "A\t1\tB\t7\t" + all[i:i+1]
		})
		want := strings.Repeat("7|", len(flags.good)) + strings.Repeat("|", len(flags.bad)-1)
		t.Run(scheme, func(t *testing.T) { wantColumns(t, mustRead(t, text, Options{}), "Oxygen="+want) })
	}
}

func TestFlagsFindTheirColumn(t *testing.T) {
	const station = "Cruise\tStation\tType\t"
	for _, text := range []string{
		station + "TG\tSTANDARD_DEV\tQV:SEADATANET\nA\t1\tB\t5\t0.1\t1\n\t\t\t6\t0.1\t4\n",
		station + "TG\tSTANDARD_DEV\tINFOS\tQF\nA\t1\tB\t5\t0.1\tx\t0\n\t\t\t6\t0.1\tx\t8\n",
		station + "TG\tOther\tQF:TG\nA\t1\tB\t5\t1\t0\n\t\t\t6\t1\t8\n",
		station + "TG\tOther\tQF:ARGO:TG\nA\t1\tB\t5\t1\t1\n\t\t\t6\t1\t3\n",
		station + "TG\tQF:QARTOD\nA\t1\tB\t5\t1\n\t\t\t6\t4\n",
		"STAID,TG,Q_TG\n1,5,0\n1,6,1\n",
	} {
		tab := mustRead(t, text, Options{})
		if c := columnNamed(t, tab, "TG"); c.Flagged != 1 || c.Text(0) == "" || c.Text(1) != "" {
			t.Errorf("%q: got %s", text, show(tab))
		}
	}
}

func FuzzFlags(f *testing.F) {
	fuzzFormat(f, "Cruise\tStation\tType\tT\tSTANDARD_DEV\tQF\tQV:WOD:T\tQF:T\nA\t1\tB\t5\t1\t8\t0\t4\n",
		"time (UTC),data_mode,psal,psal_qc,psal_adjusted,psal_adjusted_qc\n2024-01-01,R,35,4,NaN,\n")
}

func TestArgoExportFollowsDataMode(t *testing.T) {
	const names = "time (UTC),data_mode,psal,psal_qc,psal_adjusted,psal_adjusted_qc\n"
	const (
		realTime  = "2024-01-01,R,35.1,1,NaN,\n"
		badRaw    = "2024-01-01,R,20,4,NaN,\n"
		delayed   = "2024-01-11,D,35.2,1,35.3,1\n"
		withdrawn = "2024-01-21,D,36,1,NaN,4\n"
	)
	all := names + realTime + badRaw + delayed + withdrawn
	for name, c := range map[string]struct{ text, want string }{
		"mixed":          {all, "35.1||35.3|"},
		"no mode":        {strings.Replace(all, "data_mode", "other", 1), "35.1||35.3|"},
		"no flags":       {strings.Replace(all, "psal_adjusted_qc", "other", 1), "35.1||35.3|"},
		"neither":        {strings.NewReplacer("psal_adjusted_qc", "a", "data_mode", "b").Replace(all), "||35.3|"},
		"only real time": {names + realTime + badRaw, "35.1|"},
		"folder":         {zipped(t, "a.csv", names+realTime, "b.csv", names+delayed+withdrawn), "35.1|35.3|"},
		"adjusted late":  {names + strings.Repeat(realTime, 3000) + withdrawn, strings.Repeat("35.1|", 3000)},
		"parameter's own mode": {
			strings.Replace(names, "\n", ",psal_data_mode\n", 1) +
				"2024-01-01,D,35.1,1,NaN,,R\n2024-01-11,R,35,1,35.3,1,A\n",
			"35.1|35.3",
		},
	} {
		if got := roleCells(mustRead(t, c.text, Options{}), "practical salinity"); got != c.want {
			t.Errorf("%s: got %.80s, want %.80s", name, got, c.want)
		}
	}
	got := roleCells(mustRead(t, names+withdrawn, Options{}), "practical salinity")
	if strings.Contains(got, "36") {
		t.Errorf("the withdrawn salinity is used: %s", got)
	}
}
