package job

import (
	"encoding/json"
	"strings"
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
