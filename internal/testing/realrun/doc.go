// Package realrun has only tests. They run launchers for real, under bash, tmux, Go, Python and Node,
// and compare the environment that each worker gets with what envlint reports, before and after --fix.
//
// The launchers are generated from a fixed seed. For a longer or a different run:
//
//	go test ./internal/testing/realrun -launchers 500 -seed 7
//
// -probes N sets how many generated launchers are probed, and -update rewrites the diffs that TestFixes expects.
package realrun
