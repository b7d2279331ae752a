// Package figuretest tests every figure through the command line: its picture, the text and geometry of its SVG, and
// the text of its PDF. After a change that is meant to show, look at the new pictures and keep them:
//
//	go test ./app/figuretest -update
package figuretest
