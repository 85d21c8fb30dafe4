package job

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// Values that JSON may give in more than one form.

// A List holds the values of a repeatable option. In JSON a lone value needs no array, and a number no quotes.
type List []string

// UnmarshalJSON implements json.Unmarshaler.
func (l *List) UnmarshalJSON(data []byte) error {
	items := []json.RawMessage{data}
	if data[0] == '[' || data[0] == 'n' {
		items = nil
		if err := json.Unmarshal(data, &items); err != nil {
			return err
		}
	}
	*l = nil
	for _, item := range items {
		var text Text
		if err := text.UnmarshalJSON(item); err != nil {
			return err
		}
		if text != "" {
			*l = append(*l, string(text))
		}
	}
	return nil
}

// A Text is the value of an option. In JSON a number or an object, such as GeoJSON, stands for its own text.
type Text string

// UnmarshalJSON implements json.Unmarshaler.
func (t *Text) UnmarshalJSON(data []byte) error {
	if strings.ContainsRune("{-0123456789", rune(data[0])) {
		*t = Text(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(t))
}

// countMax is the count that asks for as many as fit.
const countMax = "max"

// A Shard is one of Count parts of a job, from 0.
type Shard struct{ Index, Count int }

func parseShard(text string) (shard Shard, err error) {
	index, count, _ := strings.Cut(text, "/")
	shard.Index, err = strconv.Atoi(strings.TrimSpace(index))
	if err == nil {
		shard.Count, err = strconv.Atoi(strings.TrimSpace(count))
	}
	if err != nil || shard.Index < 0 || shard.Index >= shard.Count || shard.Count > toggle.MaxShards {
		return shard, option.Shard.Errorf("%v takes I/N, such as 0/16, with I from 0 to N-1 and N up to %d, not %.40q",
			option.Shard, toggle.MaxShards, text)
	}
	return shard, nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }
