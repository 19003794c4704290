//go:build unix

package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const tableHead = `| Work | Against | envlint: wall, CPU, peak | The other: wall, CPU, peak | Ratio (by CPU) |
| --- | --- | --- | --- | --- |
`

// comparison is one row of the table.
type comparison struct {
	work, against string
	own, peer     command
	// cold gives each side an empty Go build cache, and one run.
	cold bool
	// peerWarmsUp marks a peer whose first run is much slower than later ones, and would flatter envlint.
	peerWarmsUp bool
	// repository names the project of a plain run that counts towards the median and the slowest.
	repository string
	target
}

// target is what envlint must reach. A zero field asks for nothing.
type target struct {
	// speed is the least for the peer's time over envlint's, and time the most for envlint's over the peer's.
	speed, time float64
	// memory is the most for envlint's peak over the peer's, and megabytes for the peak itself.
	memory    float64
	megabytes int64
}

// result is a comparison that has been measured.
type result struct {
	comparison
	ownCost, peerCost cost
}

func (r result) wallRatio() float64   { return float64(r.ownCost.wall) / float64(r.peerCost.wall) }
func (r result) memoryRatio() float64 { return float64(r.ownCost.memory) / float64(r.peerCost.memory) }

func (r result) row() string {
	wall, cpu := r.wallRatio(), float64(r.ownCost.cpu)/float64(r.peerCost.cpu)
	ratio := fmt.Sprintf("%.2f× the time (%.2f×)", wall, cpu)
	if r.speed > 0 {
		ratio = fmt.Sprintf("%.2f× the speed (%.2f×)", 1/wall, 1/cpu)
	}
	if r.memory > 0 {
		ratio += fmt.Sprintf(", %.2f× the memory", r.memoryRatio())
	}
	return fmt.Sprintf("| %s | %s | %v | %v | %s |\n", r.work, r.against, r.ownCost, r.peerCost, ratio)
}

// missed returns the parts of the target that were not reached.
func (r result) missed() (goals []string) {
	check := func(fails bool, format string, bound any) {
		if fails {
			goals = append(goals, fmt.Sprintf(format, bound))
		}
	}
	check(1/r.wallRatio() < r.speed, "at least %g× the speed", r.speed)
	check(r.time > 0 && r.wallRatio() > r.time, "at most %g× the time", r.time)
	check(r.memory > 0 && r.memoryRatio() > r.memory, "at most %g× the memory", r.memory)
	check(r.megabytes > 0 && r.ownCost.memory>>20 >= r.megabytes, "under %d MB", r.megabytes)
	return goals
}

// misses lists the targets that were not reached.
func misses(results []result) (text string) {
	for _, r := range results {
		if goals := r.missed(); goals != nil {
			text += fmt.Sprintf("- %s, against %s: %s\n", r.work, r.against, strings.Join(goals, ", "))
		}
	}
	if text == "" {
		return ""
	}
	return "\nTargets missed:\n\n" + text
}

// spread tells the median and the slowest of the plain runs on whole repositories.
func spread(results []result) string {
	runs := slices.DeleteFunc(slices.Clone(results), func(r result) bool { return r.repository == "" })
	if len(runs) < 2 {
		return ""
	}
	slices.SortFunc(runs, func(a, b result) int { return cmp.Compare(a.ownCost.wall, b.ownCost.wall) })
	median, slowest := runs[len(runs)/2], runs[len(runs)-1]
	return fmt.Sprintf("\nOf %d repositories, the median is %s (%v) and the slowest %s (%v).\n",
		len(runs), median.repository, median.ownCost, slowest.repository, slowest.ownCost)
}

func (c cost) String() string {
	return fmt.Sprintf("%.2f s, %.2f s, %d MB", c.wall.Seconds(), c.cpu.Seconds(), c.memory>>20)
}
