package cli

import (
	"fmt"
	"math"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// What a result is and how far it is proved, in words.

func (a *app) printVerdict(spec job.Solve, answer *job.Answer) {
	words, result := answer.Puzzle.Words(), answer.Result
	switch {
	case result.Status == toggle.Impossible:
		a.sayf(render.Bad, "Impossible: %s.", words.Impossible)
	case result.Status == toggle.Unknown:
		a.sayf(render.Caution, "Unknown: no solution was found, and none is ruled out.")
		a.sayf("", "%s.", capitalized(whyUnproved(spec, answer)))
	case words.SolvedWith != "":
		a.sayf(render.Good, "Solved with %s%s.", words.SolvedWith, reachedGoal(", to ", answer))
	case result.Wrong > 0:
		a.printClosest(spec, answer)
	default:
		a.printSolved(spec, answer)
	}
}

func (a *app) printSolved(spec job.Solve, answer *job.Answer) {
	result, measure := answer.Result, measureOf(answer)
	solved := "Solved in " + effort(answer) + reachedGoal(", to ", answer)
	switch {
	case result.Presses == 0 && result.Status == toggle.Optimal:
		a.sayf(render.Good, "No press is needed: the board is at its goal%s.", reachedGoal(", ", answer))
	case result.Status == toggle.Optimal:
		a.sayf(render.Good, "%s: proved the %s.", solved, measure.best)
	case spec.Lex && result.Bound == result.Cost:
		a.sayf(render.Caution, "%s: proved the %s, but not the first in dictionary order.", solved, measure.best)
		a.sayf("", "%s.", capitalized(whyUnproved(spec, answer)))
	default:
		a.sayf(render.Caution, "%s: not proved the %s.", solved, measure.best)
		bound := render.Thousands(result.Bound)
		a.sayf("", "Any solution %s at least %s; %s.", measure.verb, bound, whyUnproved(spec, answer))
		a.printEstimate(spec, result.CoreHours)
	}
}

// printEstimate says what a proof would take, where that is known.
func (a *app) printEstimate(spec job.Solve, coreHours float64) {
	const hoursPerYear = 8766
	amount := fmt.Sprintf("%s core-hours", render.Thousands(int64(coreHours)))
	switch {
	case coreHours == 0 || spec.Lex:
		return
	case coreHours < 2:
		amount = render.Count(int64(math.Ceil(60*coreHours)), "core-minute")
	case coreHours > 1000*hoursPerYear:
		amount = fmt.Sprintf("%.1g core-hours", coreHours)
	}
	a.sayf("", "A proof would take about %s. --shard spreads that over many machines.", amount)
}

// printClosest is the verdict on presses that leave some cells wrong.
func (a *app) printClosest(spec job.Solve, answer *job.Answer) {
	result, measure := answer.Result, measureOf(answer)
	wrong := render.Count(result.Wrong, answer.Puzzle.Words().Cell)
	reached := fmt.Sprintf("%s left wrong after %s%s", wrong, effort(answer), reachedGoal(", to ", answer))
	switch {
	case result.Status == toggle.Optimal:
		a.sayf(render.Good, "%s: proved the closest, and the %s presses that come so close.", reached, measure.best)
	case result.WrongBound == result.Wrong:
		a.sayf(render.Caution, "%s: proved the closest, but not the %s presses.", reached, measure.best)
		bound := render.Thousands(result.Bound)
		a.sayf("", "Coming so close %s at least %s; %s.", measure.verb, bound, whyUnproved(spec, answer))
	default:
		a.sayf(render.Caution, "%s: not proved the closest.", reached)
		bound := render.Thousands(result.WrongBound)
		a.sayf("", "Any presses leave at least %s wrong; %s.", bound, whyUnproved(spec, answer))
	}
}

// A measure has the words for what a search makes least: presses, or their cost.
type measure struct{ best, verb string }

func measureOf(answer *job.Answer) measure {
	if answer.Puzzle.Words().HasCosts {
		return measure{"cheapest", "costs"}
	}
	return measure{"fewest", "takes"}
}

// effort says what a solution takes, within a sentence.
func effort(answer *job.Answer) string {
	text := render.Count(answer.Result.Presses, "press")
	if answer.Puzzle.Words().HasCosts {
		text += " at a cost of " + render.Thousands(answer.Result.Cost)
	}
	return text
}

// reachedGoal names the colour that was reached after some leading words, where that doesn't go without saying.
func reachedGoal(lead string, answer *job.Answer) string {
	if words := answer.Puzzle.Words(); words.NamesGoal {
		return lead + words.Goal(answer.Result.Goal)
	}
	return ""
}

func whyUnproved(spec job.Solve, answer *job.Answer) string {
	switch result := answer.Result; {
	case answer.MissingShards > 0:
		return "a proof needs the " + render.Count(answer.MissingShards, "missing shard")
	case result.Stopped == grid.StopInterrupt:
		return "the search was interrupted"
	case result.Stopped == grid.StopMemory:
		return "more --memory may close the gap"
	case result.Stopped == grid.StopTime:
		return "a longer --time-limit may close the gap"
	case spec.Any:
		return "leave out --any to search for a better one"
	}
	return "the search has tried all it can, and more time won't help"
}

func capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
