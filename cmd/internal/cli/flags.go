package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/internal/option"
)

func (a *app) addJSONFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.json, "json", false, "print JSON, one object a line")
	cmd.Flags().BoolVar(&a.events, "events", false, "write progress, notices and errors to standard error as JSON")
}

func (a *app) addMemoryFlag(cmd *cobra.Command) {
	cmd.Flags().Var(&a.memory, "memory", "keep the tables within `SIZE`, such as 512MiB (default 4GiB, or less in a container)")
}

// addTimeLimitFlag adds --time-limit, which leaves *limit nil unless it is given. The usage names `D`.
func addTimeLimitFlag(cmd *cobra.Command, limit **job.Duration, usage string) {
	usage = fmt.Sprintf("%s; 0 for no limit (default %v)", usage, job.DefaultTimeLimit)
	cmd.Flags().Func("time-limit", usage, func(text string) error {
		*limit = new(job.Duration)
		return (*limit).UnmarshalText([]byte(text))
	})
}

// completeWith offers a flag's values to the shell's completion.
func completeWith(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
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
