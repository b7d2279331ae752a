// Package phrase has the small operations on words that tables, readers and their messages share.
package phrase

import (
	"fmt"
	"strconv"
	"strings"
)

// Count spells a number of things: "1 row", "2 rows".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Few lists some words with commas, and counts those past the first few.
func Few(words []string) string {
	const most = 6
	if len(words) > most {
		return fmt.Sprintf("%s, and %d more", strings.Join(words[:most-1], ", "), len(words)-most+1)
	}
	return strings.Join(words, ", ")
}

// Excerpt shortens text from a file for a message.
func Excerpt(text string) string {
	if short := fmt.Sprintf("%.40s", text); len(short) < len(text) {
		return short + "…"
	}
	return text
}

// OneOf reports whether word is in a list that is separated by bars.
func OneOf(word, list string) bool {
	if !strings.Contains(list, word) { // the usual answer, and far quicker than splitting
		return false
	}
	for entry := range strings.SplitSeq(list, "|") {
		if entry == word {
			return true
		}
	}
	return false
}

// Unnamed is the name given to the column at an index if it has none.
func Unnamed(index int) string { return "Column " + strconv.Itoa(index+1) }

// FreeName takes name, or else the first of name_2, name_3… that is not taken.
func FreeName(name string, taken map[string]bool) string {
	free := name
	for n := 2; taken[free]; n++ {
		if n == 100 { // keeps thousands of repeats from taking quadratic time
			n = max(n, len(taken))
		}
		free = name + "_" + strconv.Itoa(n)
	}
	taken[free] = true
	return free
}
