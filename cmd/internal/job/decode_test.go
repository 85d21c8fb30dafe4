package job

import (
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/internal/option"
)

func resultsOfJSON(t *testing.T, spec Job, text string) (lines string, err error) {
	if err := Decode([]byte(text), spec); err != nil {
		return "", err
	}
	err = Run(t.Context(), Env{}, spec, func(result any) error {
		line, err := MarshalLine(result)
		lines += string(line)
		return err
	})
	return lines, err
}

func TestOrdinaryValuesStandForTheirText(t *testing.T) {
	kinds := map[string]Kind{}
	for _, kind := range Kinds() {
		kinds[kind.Name] = kind
	}
	for _, test := range [][3]string{
		{"generate", `{"size":5,"presses":7}`, `{"size":"5","presses":"7"}`},
		{"solve", `{"board":[[1,0],[null,1]],"time_limit":0}`, `{"board":"10/_1"}`},
		{"solve", `{"board":{"rules":{"colors":3},"board":[[2,0]]}}`, `{"board":"20","colors":3}`},
		{"solve", `{"board":[[[1,0]],[[1,1]]],"batch":true}`, `{"board":"10\n\n11","batch":true}`},
		{"solve", `{"size":3,"stamp":"T","costs":[[1,2,3],[4,5,6],[7,8,9]]}`,
			`{"size":"3","stamp":["T"],"costs":"1 2 3/4 5 6/7 8 9"}`},
		{"solve", `{"size":3,"colors":13,"stamp":[[12],[1]]}`, `{"size":"3","colors":13,"stamp":["12,/1,"]}`},
		{"solve", `{"size":3,"stamp":[[[1,1]],"#"]}`, `{"size":"3","stamp":["##","#"]}`},
		{"solve", `{"puzzle":{"start":[1],"buttons":[{"cells":[0]}]}}`,
			`{"puzzle":"{\"start\":[1],\"buttons\":[{\"cells\":[0]}]}"}`},
		{"apply", `{"size":3,"press":[[0,1],[2,2]]}`, `{"size":"3","press":["0,1","2,2"]}`},
		{"place", `{"board":"1 2/3 0.5","stamp":[[1,1]],"exclude":[[0,0],[0,1]],"nodata":9}`,
			`{"board":"1 2/3 0.5","stamp":["##"],"exclude":["../.#"]}`},
	} {
		got, err := resultsOfJSON(t, kinds[test[0]].New(), test[1])
		want, wantErr := resultsOfJSON(t, kinds[test[0]].New(), test[2])
		if got != want || err != nil || wantErr != nil {
			t.Errorf("%s gives %s (%v), and %s gives %s (%v)", test[1], got, err, test[2], want, wantErr)
		}
	}
}

func TestAWrongKeyIsNamedWithWhatItTakes(t *testing.T) {
	for _, test := range [][3]string{
		{`{"colors":"three"}`, "colors", "takes a whole number"},
		{`{"colors":[3]}`, "colors", "takes a whole number"},
		{`{"lex":1}`, "lex", "takes true or false"},
		{`{"board":true}`, "board", "an array of rows"},
		{`{"stamp":[true]}`, "stamp", "takes a string"},
		{`{"stamp":[1,1,1]}`, "stamp", "an array of rows"},
		{`{"piece":[1,1]}`, "piece", "an array of rows"},
		{`{"time_limit":5}`, "time_limit", "with its unit"},
		{`{"colour":3}`, "colour", "no key"},
		{`{"size":5,"Size":6}`, "size", "twice"},
	} {
		err := Decode([]byte(test[0]), new(Solve))
		if err == nil || option.Of(err) != option.Name(test[1]) || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%s: got %v, which blames %q", test[0], err, option.Of(err))
		}
	}
}
