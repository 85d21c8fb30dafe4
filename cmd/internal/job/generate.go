package job

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// A Shortfall says that fewer boards were made than were asked for.
type Shortfall struct {
	Par, Made, Count int
	// Cause is toggle.ErrExhausted, toggle.ErrNoSymmetric or toggle.ErrTimeLimit.
	Cause error
	// Distinct says that the images of a board didn't count.
	Distinct bool
}

func (s *Shortfall) Unwrap() []error { return []error{s.message(), s.Cause} }

func (s *Shortfall) Error() string { return s.message().Error() }

func (s *Shortfall) message() error {
	which := "under these rules"
	if s.Cause == toggle.ErrNoSymmetric {
		which = "and that symmetry " + which
	}
	if s.Distinct && s.Made > 0 {
		which += ", repeats aside"
	}
	switch {
	case s.Cause == toggle.ErrTimeLimit:
		const format = "par %d: the time limit passed with %d of %d made; the par may be too high, or need a longer %v"
		return option.TimeLimit.Errorf(format, s.Par, s.Made, s.Count, option.TimeLimit)
	case s.Made == 0 && s.Cause == toggle.ErrNoSymmetric:
		return option.Symmetry.Errorf("no board has a par of %d %s", s.Par, which)
	case s.Made == 0:
		return option.Presses.Errorf("no board has a par of %d or more %s", s.Par, which)
	case s.Made == 1:
		return option.Count.Errorf("only 1 board has a par of %d %s, and %v is %d", s.Par, which, option.Count, s.Count)
	}
	const format = "only %d boards have a par of %d %s, and %v is %d"
	return option.Count.Errorf(format, s.Made, s.Par, which, option.Count, s.Count)
}

// run passes emit the levels, par by par. Where a par has too few boards it goes on with the next,
// and in the end returns a *Shortfall for each such par.
func (job *Generate) run(ctx context.Context, env Env, emit func(any) error) error {
	count := *cmp.Or(job.Count, new(1))
	if count < 1 {
		return option.Count.Errorf("%v takes a whole number from 1, not %d", option.Count, count)
	}
	opts, err := env.searchOptions(job.TimeLimit)
	opts.Distinct = job.Distinct
	if err := cmp.Or(err, opts.Symmetry.UnmarshalText([]byte(job.Symmetry))); err != nil {
		return err
	}
	outline, err := puzzle.NewLoader(env.Gate, job.Rules, job.Source).Held("levels to generate")
	if err != nil {
		return err
	}
	first, last, err := job.pars(outline)
	if err != nil {
		return err
	}
	if err := env.checkResults(option.Count, (last-first+1)*min(count, 1<<30), "levels"); err != nil {
		return err
	}
	var shortfalls []error
	number := 0
	for par := first; par <= last; par++ {
		made := 0
		for board, failure := range outline.Plan.Generate(ctx, par, job.Seed, opts) {
			err = failure
			if err == nil {
				made++
				number++
				err = emit(outline.With(board, strconv.Itoa(number), new(par)))
			}
			if err != nil || made == count {
				break
			}
		}
		if err == toggle.ErrExhausted || err == toggle.ErrNoSymmetric || err == toggle.ErrTimeLimit {
			shortfalls = append(shortfalls, &Shortfall{par, made, count, err, job.Distinct})
		} else if err != nil {
			return err
		}
		// One press into a cheapest solution, a board's par is one less, so only a symmetry leaves gaps in the pars.
		if made == 0 && err == toggle.ErrExhausted || err == toggle.ErrTimeLimit {
			break
		}
	}
	return errors.Join(shortfalls...)
}

// pars returns the range of pars. Pieces have only one, which goes without saying.
func (job *Generate) pars(outline *puzzle.Held) (first, last int, err error) {
	if par := outline.OnlyPar(); job.Presses == "" && par > 0 {
		return par, par, nil
	}
	if job.Presses == "" {
		const format = "generate needs a par: %v, or a range such as %v"
		return 0, 0, option.Presses.Errorf(format, option.Presses.Set("7"), option.Presses.Set("3..15"))
	}
	from, to, isRange := strings.Cut(job.Presses, "..")
	if !isRange {
		to = from
	}
	low, lowErr := strconv.ParseUint(strings.TrimSpace(from), 10, 31)
	high, highErr := strconv.ParseUint(strings.TrimSpace(to), 10, 31)
	if lowErr != nil || highErr != nil || low > high {
		const format = "%v takes a whole number such as 7, or a rising range such as 3..15, not %.40q"
		return 0, 0, option.Presses.Errorf(format, option.Presses, job.Presses)
	}
	return int(low), int(high), nil
}
