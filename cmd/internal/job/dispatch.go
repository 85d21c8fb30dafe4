package job

import "context"

// A Job describes some work in plain strings and numbers. It is a pointer to one of this package's structs.
type Job interface {
	run(ctx context.Context, env Env, emit func(result any) error) error
}

// A Kind is a job as the front ends offer it.
type Kind struct {
	Name string
	// IsCommand says that the command of this name gives the same answer.
	IsCommand bool
	// New returns a description with nothing set.
	New func() Job
}

// Kinds lists every job.
func Kinds() []Kind {
	return []Kind{
		{"solve", true, func() Job { return new(Solve) }},
		{"apply", true, func() Job { return new(Apply) }},
		{"classify", true, func() Job { return new(Classify) }},
		{"analyze", true, func() Job { return new(Analyze) }},
		{"generate", true, func() Job { return new(Generate) }},
		{"place", true, func() Job { return new(Place) }},
		{"merge", true, func() Job { return new(Merge) }},
		{"read", false, func() Job { return new(Read) }},
		{"repairs", false, func() Job { return new(Repairs) }},
		{"stamps", false, func() Job { return new(Stamps) }},
		{"overview", false, func() Job { return new(Overview) }},
	}
}

// Run does a job, and passes emit each result in order. A result marshals to a line of the command's JSON.
// Result is the type that the job's description names, or any.
func Run[Result any](ctx context.Context, env Env, job Job, emit func(Result) error) error {
	return job.run(ctx, env, func(result any) error { return emit(result.(Result)) })
}
