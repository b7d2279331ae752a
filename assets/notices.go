package assets

import _ "embed"

//go:generate go run ./internal/notices .. NOTICES.txt

// Notices is Ecotone's licence, then the credits and licences of the data, fonts and modules built into it.
// It is plain text of a few thousand lines.
//
//go:embed NOTICES.txt
var Notices string
