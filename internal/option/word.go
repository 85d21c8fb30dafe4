package option

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Word returns an error's text, with each option that it mentions as spell writes it.
func Word(err error, spell func(Setting) string) string {
	if own, ok := err.(*message); ok {
		return own.word(spell)
	}
	text := err.Error()
	for _, inner := range wrapped(err) {
		// Wrapping has flattened the inner text, and nearly always puts it last.
		plain := inner.Error()
		if at := strings.LastIndex(text, plain); at >= 0 {
			text = text[:at] + Word(inner, spell) + text[at+len(plain):]
		}
	}
	return text
}

func (m *message) word(spell func(Setting) string) string {
	args := slices.Clone(m.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Name:
			args[i] = spell(Setting{Name: arg})
		case Setting:
			args[i] = spell(arg)
		case error:
			args[i] = errors.New(Word(arg, spell))
		}
	}
	return fmt.Errorf(m.format, args...).Error()
}

func wrapped(err error) []error {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		return several.Unwrap()
	}
	if inner := errors.Unwrap(err); inner != nil {
		return []error{inner}
	}
	return nil
}

// Parts cuts an error's text into strings and the Settings between them, for a front end that does its
// wording elsewhere. It returns nil for a text that mentions no option.
func Parts(err error) (parts []any) {
	var mentioned []Setting
	mark := strconv.FormatUint(rand.Uint64()|1<<63, 36) + "~" // which no user's text holds
	text := Word(err, func(setting Setting) string {
		mentioned = append(mentioned, setting)
		return mark + strconv.Itoa(len(mentioned)-1) + mark
	})
	if mentioned == nil {
		return nil
	}
	for i, part := range strings.Split(text, mark) {
		if i%2 == 1 {
			index, _ := strconv.Atoi(part)
			parts = append(parts, mentioned[index])
		} else if part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
