package cli

import (
	"fmt"
	"math"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// What a result is and how far it is proved, in words.

func (r *answerReport) printVerdict() {
	switch result := r.Result; {
	case result.Status == toggle.Impossible:
		r.sayf(render.Bad, "Impossible: %s.", r.words.Impossible)
	case result.Status == toggle.Unknown:
		r.sayf(render.Caution, "Unknown: no solution was found, and none is ruled out.")
		r.sayf("", "%s.", capitalized(r.whyUnproved()))
	case r.words.SolvedWith != "":
		r.sayf(render.Good, "Solved with %s%s.", r.words.SolvedWith, r.reachedGoal(", to "))
	case result.Wrong > 0:
		r.printClosest()
	default:
		r.printSolved()
	}
}

func (r *answerReport) printSolved() {
	result, measure := r.Result, r.measure()
	solved := "Solved in " + r.effort() + r.reachedGoal(", to ")
	switch {
	case result.Presses == 0 && result.Status == toggle.Optimal:
		r.sayf(render.Good, "No press is needed: the board is at its goal%s.", r.reachedGoal(", "))
	case result.Status == toggle.Optimal:
		r.sayf(render.Good, "%s: proved the %s.", solved, measure.best)
	case r.asked.Lex && result.Bound == result.Cost:
		r.sayf(render.Caution, "%s: proved the %s, but not the first in dictionary order.", solved, measure.best)
		r.sayf("", "%s.", capitalized(r.whyUnproved()))
	default:
		r.sayf(render.Caution, "%s: not proved the %s.", solved, measure.best)
		bound := render.Thousands(result.Bound)
		r.sayf("", "Any solution %s at least %s; %s.", measure.verb, bound, r.whyUnproved())
		r.printEstimate(result.CoreHours)
	}
}

// printEstimate says what a proof would take, where that is known.
func (r *answerReport) printEstimate(coreHours float64) {
	const hoursPerYear = 8766
	amount := fmt.Sprintf("%s core-hours", render.Thousands(int64(coreHours)))
	switch {
	case coreHours == 0 || r.asked.Lex:
		return
	case coreHours < 2:
		amount = render.Count(int64(math.Ceil(60*coreHours)), "core-minute")
	case coreHours > 1000*hoursPerYear:
		amount = fmt.Sprintf("%.1g core-hours", coreHours)
	}
	r.sayf("", "A proof would take about %s. --shard spreads that over many machines.", amount)
}

// printClosest is the verdict on presses that leave some cells wrong.
func (r *answerReport) printClosest() {
	result, measure := r.Result, r.measure()
	wrong := render.Count(result.Wrong, r.words.Cell)
	reached := fmt.Sprintf("%s left wrong after %s%s", wrong, r.effort(), r.reachedGoal(", to "))
	switch {
	case result.Status == toggle.Optimal:
		r.sayf(render.Good, "%s: proved the closest, and the %s presses that come so close.", reached, measure.best)
	case result.WrongBound == result.Wrong:
		r.sayf(render.Caution, "%s: proved the closest, but not the %s presses.", reached, measure.best)
		bound := render.Thousands(result.Bound)
		r.sayf("", "Coming so close %s at least %s; %s.", measure.verb, bound, r.whyUnproved())
	default:
		r.sayf(render.Caution, "%s: not proved the closest.", reached)
		bound := render.Thousands(result.WrongBound)
		r.sayf("", "Any presses leave at least %s wrong; %s.", bound, r.whyUnproved())
	}
}

// A measure has the words for what a search makes least: presses, or their cost.
type measure struct{ best, verb string }

func (r *answerReport) measure() measure {
	if r.words.HasCosts {
		return measure{"cheapest", "costs"}
	}
	return measure{"fewest", "takes"}
}

// effort says what a solution takes, within a sentence.
func (r *answerReport) effort() string {
	text := render.Count(r.Result.Presses, "press")
	if r.words.HasCosts {
		text += " at a cost of " + render.Thousands(r.Result.Cost)
	}
	return text
}

// reachedGoal names the colour that was reached after some leading words, where that doesn't go without saying.
func (r *answerReport) reachedGoal(lead string) string {
	if r.words.NamesGoal {
		return lead + r.words.Goal(r.Result.Goal)
	}
	return ""
}

func (r *answerReport) whyUnproved() string {
	switch result := r.Result; {
	case r.MissingShards > 0:
		return "a proof needs the " + render.Count(r.MissingShards, "missing shard")
	case result.Stopped == grid.StopInterrupt:
		return "the search was interrupted"
	case result.Stopped == grid.StopMemory:
		return "more --memory may close the gap"
	case result.Stopped == grid.StopTime:
		return "a longer --time-limit may close the gap"
	case r.asked.Any:
		return "leave out --any to search for a better one"
	}
	return "the search has tried all it can, and more time won't help"
}

func capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
