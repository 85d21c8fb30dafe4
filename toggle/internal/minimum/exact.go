package minimum

type componentState struct {
	plannedComponent
	bound int64
	done  bool
	sets  *infoSets
}

// negligibleWork is work for each move that is too little to weigh against other ways.
const negligibleWork = 1 << 10

// solveExactly runs the quickest exact methods, as far as each takes no more than some work.
func (a *goalSearch) solveExactly(allowed float64) {
	if a.components == nil {
		a.takeComponents(allowed)
	}
	work := a.componentWork()
	if work > negligibleWork*float64(a.sys.Moves()) && a.solveWhole(min(work, allowed)) {
		return
	}
	for i := range a.components {
		if p := &a.components[i]; !p.done && !a.stopped() {
			if len(p.plans) > 0 && p.plans[0].work <= allowed && !a.fits(p.plans[0].bytes) {
				a.shortOfMemory = true
			}
			if m := p.quickest(a.resources); m.work <= allowed {
				a.solveComponent(p, m.run)
			} else if p.bound == 0 && p.savingsBytes() <= smallTables {
				a.solveComponent(p, func(_ resources, p *problem) { p.boundByClasses() })
			}
		}
	}
	a.report(0)
}

// componentWork sums the quickest method of each open component.
func (a *goalSearch) componentWork() (work float64) {
	if a.components == nil {
		return infiniteWork
	}
	for i := range a.components {
		if !a.components[i].done {
			work += a.components[i].quickest(a.resources).work
		}
	}
	return work
}

// takeComponents splits the space, if that is likely to repay its work.
func (a *goalSearch) takeComponents(allowed float64) {
	const fewPatterns = 8 // moves for each; with fewer, components are seldom small
	if a.sys.Moves() < fewPatterns*a.sweep.QuietCount() {
		allowed /= exactFactor
	}
	if a.classifyWork() > max(allowed, negligibleWork*float64(a.sys.Moves())) {
		return
	}
	components, ok := a.planComponents(a.resources)
	if !ok {
		a.shortOfMemory = a.shortOfMemory || !a.stopped()
		return
	}
	a.components, a.byComponents = make([]componentState, len(components)), a.cost
	for i, p := range components {
		a.components[i].plannedComponent = p
		a.byComponents -= p.cost(a.presses)
	}
	a.bound = max(a.bound, a.byComponents)
}

func (a *goalSearch) solveComponent(p *componentState, run func(resources, *problem)) {
	problem := p.problem(a.presses)
	if a.progress != nil {
		problem.report = func(saving int64) {
			a.raise(p, problem.bound)
			a.report(saving)
		}
	}
	run(a.resources, problem)
	a.adoptShifts(problem)
	a.raise(p, problem.bound)
	p.done = p.bound == problem.start-problem.saving
}

func (a *goalSearch) adoptShifts(p *problem) {
	if p.shifts != nil {
		p.shift(a.presses, p.shifts)
		a.cost -= p.saving
	}
}

// raise records a bound for one component.
func (a *goalSearch) raise(p *componentState, bound int64) {
	if bound > p.bound {
		a.byComponents, p.bound = a.byComponents+bound-p.bound, bound
		a.bound = max(a.bound, a.byComponents)
	}
}

// solveWhole searches the boards if that is within some work, and reports whether it was.
func (a *goalSearch) solveWhole(allowed float64) bool {
	b := a.planWhole(a.resources)
	if b == nil || b.work > allowed {
		return false
	}
	if !a.fits(b.bytes) {
		a.shortOfMemory = true
		return false
	}
	presses, finished := b.solve(a.resources, a.change, a.cost)
	a.adopt(presses)
	if finished {
		a.bound = a.cost
	}
	a.report(0)
	return true
}
