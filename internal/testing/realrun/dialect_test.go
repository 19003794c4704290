package realrun

// dialect holds one language's ways to launch the worker, as templates of statements about a variable named env.
type dialect struct {
	// processEdits change the launcher's own environment.
	processEdits []string
	// bases declare env, and edits change it.
	bases, edits []string
	// launches pass env, and bareLaunches pass no environment.
	launches, bareLaunches []string
}

func (d dialect) statements(g *generator) string {
	if g.oneIn(5) {
		return g.upTo(3, "\n", d.processEdits...) + g.pick(d.bareLaunches...) + "\n"
	}
	text := g.upTo(1, "\n", d.processEdits...) + g.pick(d.bases...) + "\n" + g.upTo(3, "\n", d.edits...)
	if g.oneIn(4) {
		text += g.pick(d.processEdits...) + "\n" + g.upTo(1, "\n", d.edits...)
	}
	return text + g.pick(d.launches...) + "\n"
}
