//go:build unix

package main

import "fmt"

const tableHead = `| Work | Against | envlint: wall, CPU, peak | The other: wall, CPU, peak | Ratio (by CPU) | Target | Met |
| --- | --- | --- | --- | --- | --- | --- |
`

// comparison is one row of the table.
type comparison struct {
	work, against string
	own, peer     command
	// cold gives each side an empty Go build cache, and one run.
	cold bool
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

func (c comparison) row(own, peer cost) string {
	wall, cpu := float64(own.wall)/float64(peer.wall), float64(own.cpu)/float64(peer.cpu)
	ratio, goal, met := fmt.Sprintf("%.2f× the time (%.2f×)", wall, cpu), fmt.Sprintf("at most %g×", c.time), wall <= c.time
	if c.speed > 0 {
		ratio, goal, met = fmt.Sprintf("%.2f× the speed (%.2f×)", 1/wall, 1/cpu), fmt.Sprintf("at least %g×", c.speed), 1/wall >= c.speed
	}
	if memory := float64(own.memory) / float64(peer.memory); c.memory > 0 {
		ratio, met = fmt.Sprintf("%s, %.2f× the memory", ratio, memory), met && memory <= c.memory
	}
	if c.megabytes > 0 {
		goal, met = fmt.Sprintf("%s, under %d MB", goal, c.megabytes), met && own.memory>>20 < c.megabytes
	}
	verdict := "no"
	if met {
		verdict = "yes"
	}
	return fmt.Sprintf("| %s | %s | %v | %v | %s | %s | %s |\n", c.work, c.against, own, peer, ratio, goal, verdict)
}

func (c cost) String() string {
	return fmt.Sprintf("%.3f s, %.3f s, %d MB", c.wall.Seconds(), c.cpu.Seconds(), c.memory>>20)
}
