package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/toggle"
)

// A tally counts what a batch has shown.
type tally struct{ boards, impossible, pars, wrongPars, unproved, unknown, repeats int }

func (t *tally) add(answer *job.Answer) {
	info := answer.Puzzle.Info()
	t.boards += 1 + len(info.Following)
	for _, fewest := range info.Following {
		t.impossible += int(uint32(fewest) >> 31)
	}
	if info.Par != nil {
		t.pars++
	}
	if answer.Result.SameAs != nil {
		t.repeats++
	}
	switch answer.Result.Status {
	case toggle.Impossible:
		t.impossible++
		return
	case toggle.Feasible:
		t.unproved++
	case toggle.Unknown:
		t.unknown++
	}
	if answer.CheckPar() == toggle.ParWrong {
		t.wrongPars++
	}
}

func (t tally) String() string {
	text := fmt.Sprintf("%s: %s impossible", render.Count(t.boards, "board"), render.Thousands(t.impossible))
	if t.pars > 0 { // or else "0 wrong pars" would vouch for pars that were never read
		text += ", " + render.Count(t.wrongPars, "wrong par")
	}
	if t.repeats > 0 {
		text += ", " + render.Count(t.repeats, "repeat")
	}
	if t.unproved > 0 {
		text += fmt.Sprintf(", %s with no proved minimum", render.Thousands(t.unproved))
	}
	if t.unknown > 0 {
		text += fmt.Sprintf(", %s unknown", render.Thousands(t.unknown))
	}
	return text
}

func (t tally) exit() error {
	switch {
	case t.impossible+t.wrongPars+t.repeats > 0:
		return exitImpossible
	case t.unknown > 0:
		return exitUnknown
	}
	return nil
}

func (a *app) solveBatch(ctx context.Context, spec job.Solve, out *output) (err error) {
	var seen tally
	if out.path == "" {
		spec.CountsOnly = spec.Summary && !a.json
		err = a.runBatch(ctx, spec, &seen, out, nil)
	} else {
		err = a.writeOut(out, func(file io.Writer) error {
			pressMaps := bufio.NewWriter(file) // which is standard output itself, for --out -
			err := a.runBatch(ctx, spec, &seen, out, pressMaps)
			return cmp.Or(err, a.printStreamed(pressMaps.Flush))
		})
	}
	if err != nil {
		return err
	}
	if !a.events { // where a notice would pass for a warning
		a.noticef("%v", seen)
	}
	return seen.exit()
}

// runBatch counts and prints each answer, and writes its press map to pressMaps unless that is nil.
func (a *app) runBatch(ctx context.Context, spec job.Solve, seen *tally, out *output, pressMaps *bufio.Writer) error {
	screen := a.screen()
	var lines []byte
	return runJob(ctx, a, "Solving", &spec, func(answer *job.Answer) error {
		seen.add(answer)
		a.status.describef("%v", seen)
		return a.printStreamed(func() error {
			if !out.replacesResult() {
				a.printAnswer(spec, answer, func() { a.printf("%s\n", batchLine(screen, answer)) })
			}
			if pressMaps != nil {
				return writeMapOfBatch(pressMaps, answer)
			}
			lines = render.FewestLines(lines, answer.Puzzle.Info().Following)
			_, err := a.stdout.Write(lines)
			return err
		})
	})
}

// writeMapOfBatch writes a press map, or the word for why there is none, with a blank line between boards.
func writeMapOfBatch(w *bufio.Writer, answer *job.Answer) error {
	if answer.Index > 0 {
		w.WriteByte('\n')
	}
	if status := answer.Result.Status; status == toggle.Impossible || status == toggle.Unknown {
		_, err := w.WriteString(capitalized(string(status)) + "\n")
		return err
	}
	presses, err := pictureOfPresses(answer, false)
	if err != nil {
		return err
	}
	return render.WriteText(w, presses)
}

// batchLine names a board so that it can be found in its file, and says what it takes.
func batchLine(screen render.Screen, answer *job.Answer) string {
	info, result := answer.Puzzle.Info(), answer.Result
	name := levelName(info.Name)
	if name == "" {
		name = fmt.Sprint("board ", answer.Index)
	}
	if info.File != "" {
		name = render.Printable(info.File) + ": " + name
	}
	if info.Line > 0 {
		name += screen.Paint(render.Faint, fmt.Sprintf(" (line %d)", info.Line))
	}
	if result.SameAs != nil {
		name += screen.Paint(render.Bad, fmt.Sprint(", a repeat of board ", *result.SameAs))
	}
	if result.Status == toggle.Impossible {
		return name + ": " + screen.Paint(render.Bad, "impossible")
	}
	if result.Status == toggle.Unknown {
		return name + ": " + screen.Paint(render.Caution, "unknown")
	}
	line := name + ": " + answer.Puzzle.Price(result)
	if result.Wrong > result.WrongBound {
		line += screen.Paint(render.Caution, ", not proved (at least "+render.Thousands(result.WrongBound)+" wrong)")
	} else if result.Status == toggle.Feasible {
		line += screen.Paint(render.Caution, ", not proved (at least "+render.Thousands(result.Bound)+")")
	}
	switch answer.CheckPar() {
	case toggle.ParWrong:
		line += screen.Paint(render.Bad, ", but its par is "+render.Thousands(*info.Par))
	case toggle.ParUnconfirmed:
		line += screen.Paint(render.Caution, ", par "+render.Thousands(*info.Par)+" unconfirmed")
	}
	return line
}
