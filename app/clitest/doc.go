// Package clitest holds snapshots of what the commands print and write. Its tests know only [ecotone/app/cli.Program].
//
// After a deliberate change, rewrite the snapshots and read their diff:
//
//	go test ./app/clitest -update
package clitest
