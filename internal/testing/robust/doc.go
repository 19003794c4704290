// Package robust holds the tests that nothing in a repository can break envlint: fuzz targets for each front end with
// the evaluator, files as people save them, the limits, and the same output on every run. It has no other code.
//
// The tests build envlint and run it under a 2 GB memory cap. TestExtremes generates valid programs with extreme
// constants, indices and lengths; -programs N -seed S gives others. To fuzz:
//
//	go test ./internal/testing/robust -run '^$' -fuzz '^FuzzShell$' -fuzztime 10m -fuzzminimizetime 10x
//
// Go saves a failing input under testdata/fuzz, from where go test runs it once it is committed. The front ends, and
// the readers of command lines, diffs, configurations and baselines, have fuzz targets in their own packages.
package robust
