package ir

// Data gives a project's data files: JSON, YAML, TOML and key=value. A Program may implement it.
type Data interface {
	// DataPaths lists the data files, sorted. Program.Read gives their text.
	DataPaths() []string
	// Data returns a file's content as Record, List and Str nodes, the same each time, or nil if it does not parse.
	// Any other scalar is an Unknown.
	Data(path string) Expr
}
