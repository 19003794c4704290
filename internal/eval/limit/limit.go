// Package limit holds every budget and cap of the evaluator, with what each trades.
//
// Work is counted in steps, not time, so that every machine gives the same answer. Raising a limit costs time on the
// largest functions; lowering it turns results into unknowns.
package limit

// The budget of one evaluation, in steps.
const (
	// Steps ends the evaluation of a starting point.
	Steps = 3_000_000
	// ConditionNodes ends it too, since path conditions can fill gigabytes within those steps.
	ConditionNodes = 4_000_000
	// Economy is the work past which only what a launch needs is worked out. Tests of other values stay undecided.
	Economy = 20_000
	// Halving is the work after which each share is halved, up to Halvings times, so that late launches still get one.
	Halving  = 100_000
	Halvings = 3
	// CostlyLaunch is the work past which a launch is not evaluated again for each caller, which might know more.
	CostlyLaunch = 40_000
	// ShellScript is the work past which a script calls no more functions: they are evaluated alone, without what it did
	// before. So are those that it had not finished.
	ShellScript = 120_000
	// CostlyRound is the work of one round past which a loop gets no further one.
	CostlyRound = 2_000
)

// The shares of the budget. What exceeds its share stays unknown, and the evaluation goes on.
const (
	// LaunchShare is for one command line in all its forms.
	LaunchShare = 320_000
	// ShallowShare, DeepShare and GlobalShare are for one value, at each effort.
	ShallowShare = 1_000
	DeepShare    = 10_000
	GlobalShare  = 30_000
	// EnvironmentShare is for the environment of a launch, which helpers may rebuild many times over.
	EnvironmentShare = 120_000
	// ClosureShare is for all the calls of a closure that launches nothing and touches no key.
	ClosureShare = 2_000
	// ObjectShare is for a constructor. The fields of an object that stays unknown are found from their writers.
	ObjectShare = 6_000
)

// What other work costs, beside a step of evaluation.
const (
	// ConditionsPerStep operations on path conditions take as long as a step, and so do CopiesPerStep copied items.
	ConditionsPerStep = 8
	CopiesPerStep     = 64
	// StepsPerParse is the fixed cost of parsing shell text, and StepsPerLaunch that of logging a launch.
	StepsPerParse  = 20
	StepsPerLaunch = 8
)

// Depths. They end recursion that the checked code does not; what lies deeper is unknown.
const (
	// CallDepth is the longest chain of calls.
	CallDepth = 40
	// Processes is the longest chain of processes, and Wrappers that of env, sh -c and the like in one command line.
	Processes = 6
	Wrappers  = 16
	// Nesting bounds the walk through values, which may hold themselves, and SpreadDepth that through spread lists.
	Nesting     = 2000
	SpreadDepth = 24
	// Links is the longest chain of unknowns that each turn out to be the next. One that is made from itself has no end.
	Links = 200
	// TextDepth bounds the pieces within pieces of shell text.
	TextDepth = 200
	// PreambleDepth is the same where it is asked whether they start any program.
	PreambleDepth = 8
	// Reexports is how many modules a name is followed through.
	Reexports = 4
	// SourceDepth is how far into a string the reads that it is made from are sought.
	SourceDepth = 6
	// SpellingDepth is how far into a value the keys that its strings name are sought.
	SpellingDepth = 3
	// SpellingCalls is how many calls that were put off are made to find more of those.
	SpellingCalls = 8
	// EffectDepth is how many calls away a change to a tmux server, or a command not yet started, is still shown to callers.
	EffectDepth = 3
	// HandedDepth is how many calls away a program that some call returned is still sought among callers. It seems to come
	// from them, as that call's arguments do, so one lookup by an id would lead through a whole service. A scrub of the
	// whole process is shown to callers as far.
	HandedDepth = 6
)

// Sizes of values. A larger value loses detail, so that one which doubles in a loop stays small.
const (
	// Options is the most alternatives of a value; the irrelevant ones beyond it become one unknown.
	Options = 24
	// IrrelevantOptions is the same where work is short, unless they bear on a launch.
	IrrelevantOptions = 6
	// Worlds is the most forms of one command line. Each single option gets its turn before any are combined.
	Worlds = 16
	// Text is the longest string, in bytes, and Items the longest list.
	Text  = 1 << 16
	Items = 8192
	// Number is the largest integer.
	Number = 1 << 29
	// LongList is the length past which a list's conditions are passed on without being simplified.
	LongList = 256
	// Position is the furthest position that is worked out in a list whose items are not all certain.
	Position = 8
	// DifferingItems is the most items in which two joined lists may differ, and DifferingIrrelevantItems the same
	// where no launch waits for them.
	DifferingItems           = 400
	DifferingIrrelevantItems = 32
	// TaintSample is how many items of a collection are looked at to learn what it was made from.
	TaintSample = 32
	// Insets is how many of a string's parts that bear on a launch remember where they were written.
	Insets = 4
	// Names is how many variables' names an unknown remembers, for guesses at its program.
	Names = 6
	// IteratedText is the longest string whose characters are looped over, and TrimmedText the longest that a shell
	// pattern trims.
	IteratedText = 48
	TrimmedText  = 256
	// Acts is the most acts of one function that the rules on readers get to see.
	Acts = 400
)

// Repetition. Fewer rounds and calls are faster, and leave more values unknown.
const (
	// IrrelevantRounds is how often a loop over values that bear on no launch is run before one round stands for the rest.
	IrrelevantRounds = 6
	// WhileRounds is how often a while loop is unrolled, and CountedRounds the same if it goes through a collection.
	WhileRounds   = 2
	CountedRounds = 256
	// Repeats is how often one call is followed with irrelevant arguments. The ways to a launch grow exponentially.
	Repeats = 3
	// Overruns is how often one call may use up a large share in vain. After that its results stay unknown.
	Overruns = 1
	// Writers is how many functions that store a field are run to find its values.
	Writers = 10
	// ShellCalls is how often any shell function is run, and MostShellCalls how often a relevant one is.
	ShellCalls     = 2
	MostShellCalls = 400
)

// Sizes of functions, in IR nodes, below which a call is cheap enough to make on suspicion.
const (
	// Large is for a starting point that is evaluated before the larger ones.
	Large = 250
	// Scrub is for a function that may change an environment, however little budget is left.
	Scrub = 300
	// Predicate is for one whose result decides a test, at most PredicateDepth calls deep.
	Predicate      = 120
	PredicateDepth = 8
	// Setup is for one that a module calls while it is imported.
	Setup = 80
	// ShellPrinter is for a shell function whose output is wanted again.
	ShellPrinter = 60
)
