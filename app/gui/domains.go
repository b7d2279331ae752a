package gui

// newDomains lists the domains that add to the window. One that has only figures needs no entry.
func newDomains(w *Window) domains {
	return domains{oceanDomain{w: w}, labelsDomain{w: w}, climateDomain{w: w}, eventsDomain{w: w}}
}
