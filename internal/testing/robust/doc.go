// Package robust holds the tests that nothing in a repository can break envlint: fuzz targets for each front end with
// the evaluator, files as people save them, the limits, and the same output on every run. It has no other code.
package robust
