package cli

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/internal/option"
)

// addFlags adds a flag for each field of a struct that has a help, as package job describes its tags,
// and lists them under a heading. An embedded struct takes a call of its own.
func addFlags(cmd *cobra.Command, heading string, options any) {
	flags := cmd.Flags()
	for field, value := range reflect.ValueOf(options).Elem().Fields() {
		key, help := option.Name(field.Tag.Get("json")), field.Tag.Get("help")
		if help == "" {
			continue
		}
		name := strings.ReplaceAll(string(key), "_", "-")
		switch value := value.Addr().Interface().(type) {
		case *bool:
			flags.BoolVar(value, name, false, help)
		case **bool:
			flags.BoolFunc(name, help, setOptional(value, strconv.ParseBool))
		case *string:
			flags.StringVar(value, name, "", usageOf(key, help))
			_ = cmd.RegisterFlagCompletionFunc(name, completeWords(key))
		case *[]string:
			flags.StringArrayVar(value, name, nil, usageOf(key, help)+"; repeatable")
			_ = cmd.RegisterFlagCompletionFunc(name, completeWords(key))
		case *int:
			flags.IntVar(value, name, 0, usageOf(key, help))
		case *uint64:
			flags.Uint64Var(value, name, 0, usageOf(key, help))
		case **int:
			flags.Func(name, usageOf(key, help), setOptional(value, strconv.Atoi))
		case **float64:
			flags.Func(name, usageOf(key, help), setOptional(value, parseNumber))
		case **job.Duration:
			usage := fmt.Sprintf("%s; 0 for no limit (default %v)", usageOf(key, help), job.DefaultTimeLimit)
			flags.Func(name, usage, setOptional(value, job.ParseDuration))
		default:
			panic("no flag takes a " + field.Type.String())
		}
	}
	groupFlags(cmd, heading)
}

// usageOf returns an option's help with the name of its value between backquotes, and after a last colon its words.
func usageOf(key option.Name, help string) string {
	for word := range strings.FieldsSeq(help) {
		if word[0] == '@' || unicode.IsUpper(rune(word[0])) && word != "JSON" {
			value := strings.TrimRight(word, ",:;")
			help = strings.Replace(help, value, "`"+value+"`", 1)
			break
		}
	}
	if strings.HasSuffix(help, ":") {
		words := job.Words(key)
		help += " " + words[0] + " (the default), " + strings.Join(words[1:], ", ")
	}
	return help
}

// setOptional returns the setter of a flag that leaves *value nil unless it is given.
func setOptional[T any](value **T, parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		parsed, err := parse(text)
		*value = &parsed
		return err
	}
}

func parseNumber(text string) (float64, error) {
	number, err := strconv.ParseFloat(text, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		err = fmt.Errorf("%.40q is no number", text)
	}
	return number, err
}

const rulesHeading = "Rules (a picture, board or grid is inline, or @FILE)"

func addPuzzleFlags(cmd *cobra.Command, source *puzzle.Source, rules *puzzle.Rules) {
	addFlags(cmd, "Board, in place of FILE", source)
	addFlags(cmd, rulesHeading, rules)
}

func (a *app) addJSONFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.json, "json", false, "print JSON, one object a line")
	cmd.Flags().BoolVar(&a.events, "events", false, "write progress, notices and errors to standard error as JSON")
}

func (a *app) addMemoryFlag(cmd *cobra.Command) {
	const usage = "keep the tables within `SIZE`, such as 512MiB (default 4GiB, or less in a container)"
	cmd.Flags().Var(&a.memory, "memory", usage)
}

// completeWords offers an option's words, or else files. It looks them up only when asked, to spare start-up.
func completeWords(name option.Name) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if words := job.Words(name); words != nil {
			return words, cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
}

// A loneValue is the value of a flag that takes one, where a second would silently drop the first.
type loneValue struct {
	pflag.Value
	given *string
}

func (v *loneValue) Set(text string) error {
	if v.given != nil && *v.given != text {
		return fmt.Errorf("it is given twice, as %.40q and as %.40q, and takes one value", *v.given, text)
	}
	v.given = &text
	return v.Value.Set(text)
}

// refuseRepeats holds every flag to one value, but for those that gather a list.
func refuseRepeats(flags *pflag.FlagSet) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if _, isList := flag.Value.(pflag.SliceValue); !isList {
			flag.Value = &loneValue{Value: flag.Value}
		}
	})
}

// refuseEmpty catches an unset variable in a script, which would otherwise stand for the default.
func refuseEmpty(cmd *cobra.Command, args []string) (err error) {
	if slices.Contains(args, "") && cmd.Name() != cobra.ShellCompRequestCmd {
		return errors.New("an argument is empty; name a file, or - for standard input")
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		list, isList := flag.Value.(pflag.SliceValue)
		if flag.Value.Type() == "string" && flag.Value.String() == "" ||
			isList && slices.Contains(list.GetSlice(), "") {
			err = fmt.Errorf("--%s was given an empty value", flag.Name)
		}
	})
	return err
}

// A byteSize is an amount of memory as a flag's value. K, M, G and T count in 1024s, with or without "B" or "iB".
type byteSize int64

func (s *byteSize) Type() string   { return "size" }
func (s *byteSize) String() string { return strconv.FormatInt(int64(*s), 10) }

func (s *byteSize) Set(text string) error {
	number := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), "b"), "i")
	unit := 1.0
	for power, prefix := range []string{"k", "m", "g", "t"} {
		if rest, found := strings.CutSuffix(number, prefix); found {
			number, unit = rest, float64(int64(1024)<<(10*power))
			break
		}
	}
	count, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || !(count*unit >= 1<<10 && count*unit <= 1<<60) {
		return fmt.Errorf("%.40q is no amount of memory from 1KiB up; write one with its unit, "+
			"such as 512MiB or 8GiB", text)
	}
	*s = byteSize(count * unit)
	return nil
}
