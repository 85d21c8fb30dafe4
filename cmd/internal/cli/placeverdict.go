package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/cmd/internal/render/heatmap"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

// What a placement is and how far it is proved, in words.

// status is the result's. Of several features' it is the first of Feasible, Optimal, Unknown and Impossible
// that any has.
func (r *placeReport) status() place.Status {
	for _, status := range []place.Status{place.Feasible, place.Optimal, place.Unknown} {
		if r.countWith(status) > 0 {
			return status
		}
	}
	return place.Impossible
}

func (r *placeReport) countWith(statuses ...place.Status) (count int) {
	for _, result := range r.All {
		if slices.Contains(statuses, result.Status) {
			count++
		}
	}
	return count
}

// scoreNoun names the score within a sentence.
func (r *placeReport) scoreNoun() string {
	nouns := map[place.Score]string{
		place.ScoreMin: "minimum", place.ScoreMax: "maximum", place.ScoreStd: "standard deviation",
	}
	return cmp.Or(nouns[r.Score], render.Printable(string(r.Score)))
}

// headline gives the answer in one sentence.
func (r *placeReport) headline() string {
	found, best, noun := len(r.Placements), "least", r.scoreNoun()
	if r.Maximize {
		best = "largest"
	} else if r.Score == place.ScoreSum {
		best = "cheapest"
	}
	asked, _ := strconv.Atoi(r.count)
	switch {
	case r.Feature != nil:
		withSites := r.countWith(place.Optimal, place.Feasible)
		return fmt.Sprintf("There is room in %s of %s.",
			render.Thousands(withSites), render.Count(len(r.All), "feature"))
	case r.Status == place.Unknown && r.MissingShards > 0:
		return "The stamp fits nowhere in the shards so far."
	case r.Status == place.Unknown && !r.IsBounded():
		return "Nothing was found in the rows that were read."
	case r.Status == place.Unknown:
		return fmt.Sprintf("No way to fit %s was found.", render.Count(asked, "placement"))
	case found == 0 && asked > 1 && len(r.Unmet) == 0:
		return fmt.Sprintf("Impossible: there is no room for %s.", render.Count(asked, "placement"))
	case found == 0 && len(r.Unmet) > 0:
		return "Impossible: the conditions leave nothing."
	case found == 0:
		return "Impossible: the stamp fits nowhere."
	case r.Count > 0:
		return fmt.Sprintf("There is room for %s, with a total of %s.",
			render.Count(found, "placement"), shortCost(r.Cost))
	case found == 1:
		p := r.Placements[0]
		return fmt.Sprintf("The %s %s is %s, at row %d, column %d.", best, noun, shortCost(r.Cost), p.Row, p.Col)
	case r.count != "":
		return fmt.Sprintf("%s add up to %s.", render.Count(found, "placement"), shortCost(r.Cost))
	}
	last := r.Placements[found-1].Cost
	if r.Score != r.Score.Statistic() {
		return fmt.Sprintf("The %s %s values of %s run from %s to %s.",
			render.Thousands(found), best, noun, shortCost(r.Cost), shortCost(last))
	}
	return fmt.Sprintf("The %s %s %ss run from %s to %s.",
		render.Thousands(found), best, noun, shortCost(r.Cost), shortCost(last))
}

// verdict says what is proved.
func (r *placeReport) verdict() string {
	switch open := r.countWith(place.Feasible, place.Unknown); {
	case r.MissingShards > 0:
		return fmt.Sprintf("Not proved best: that needs the %s.", render.Count(r.MissingShards, "missing shard"))
	case len(r.Unmet) > 0 && r.Feature == nil:
		return unmetClause(r.Unmet) + "."
	case r.status() == place.Impossible && r.unmetByFeature() != "":
		return ""
	case r.status() == place.Impossible:
		return "All of a stamp must lie on data."
	case open == 0:
		return "Proved best."
	case r.Feature != nil:
		return fmt.Sprintf("Not proved best in %s. A longer --time-limit may change that.",
			render.Count(open, "feature"))
	case !r.IsBounded():
		return "Not proved best: the search was stopped before it had read the whole grid."
	case r.Status == place.Unknown:
		return r.advice("find one") + " Or ask for fewer."
	case r.Count < r.CountBound:
		return fmt.Sprintf("Not proved the most, but no more than %s fit. %s",
			render.Thousands(r.CountBound), r.advice("narrow that"))
	}
	proved, beyond, gap := "Not proved best, but", "below", math.Abs(r.Cost.Float64()-r.Bound.Float64())
	if r.Count > 0 {
		proved = "Proved the most, but not the best total:"
	}
	if r.Maximize {
		beyond = "above"
	}
	return fmt.Sprintf("%s no total is %s %s, which is %s away. %s",
		proved, beyond, shortCost(r.Bound), heatmap.Rounded(gap, 3), r.advice("narrow that"))
}

func unmetClause(conditions []string) string {
	var quoted []string
	for _, condition := range conditions {
		quoted = append(quoted, "'"+render.Printable(condition)+"'")
	}
	if len(quoted) == 1 {
		return "No placement meets the condition " + quoted[0]
	}
	return "No placement meets " + render.JoinWithAnd(quoted) + " together"
}

// unmetByFeature has a line for each set of conditions that leaves some features no room.
func (r *placeReport) unmetByFeature() (lines string) {
	var clauses []string
	features := map[string][]*place.Result{}
	for _, result := range r.All {
		if result.Feature != nil && len(result.Unmet) > 0 {
			clause := unmetClause(result.Unmet)
			if features[clause] == nil {
				clauses = append(clauses, clause)
			}
			features[clause] = append(features[clause], result)
		}
	}
	for _, clause := range clauses {
		lines += clause + " in feature " + featureLabel(features[clause][0])
		if more := len(features[clause]) - 1; more > 0 {
			lines += ", or in " + render.Count(more, "other")
		}
		lines += ".\n"
	}
	return lines
}

// advice says what a search that was stopped lacked.
func (r *placeReport) advice(aim string) string {
	switch r.Stopped {
	case grid.StopInterrupt:
		return "The search was interrupted."
	case grid.StopMemory:
		return "More --memory may " + aim + "."
	}
	return "A longer --time-limit may " + aim + "."
}
