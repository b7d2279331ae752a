// Package theme gives the window its spacing, and colours that go with those of the figures.
package theme

import (
	"image/color"

	"fyne.io/fyne/v2"
	fynetheme "fyne.io/fyne/v2/theme"

	"ecotone/plots/palette"
)

// Appearance is a person's choice of theme.
type Appearance string

// The appearances.
const (
	System Appearance = "System"
	Light  Appearance = "Light"
	Dark   Appearance = "Dark"
)

const preferenceKey = "appearance"

// Chosen returns the appearance that the person last chose.
func Chosen(a fyne.App) Appearance {
	return Appearance(a.Preferences().StringWithFallback(preferenceKey, string(System)))
}

// Choose applies an appearance, and remembers it.
func Choose(a fyne.App, appearance Appearance) {
	a.Preferences().SetString(preferenceKey, string(appearance))
	Apply(a)
}

// Apply gives the application the chosen appearance.
func Apply(a fyne.App) { a.Settings().SetTheme(compact{fynetheme.DefaultTheme(), Chosen(a)}) }

// Figures returns the figure colours that go with the window's.
func Figures() palette.Theme {
	if fynetheme.Color(fynetheme.ColorNameBackground) == palette.Dark.Background {
		return palette.Dark
	}
	return palette.Light
}

// compact is Fyne's theme with tighter spacing, and with the colours of the figures.
type compact struct {
	fyne.Theme
	appearance Appearance
}

func (t compact) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	dark := t.appearance == Dark || t.appearance == System && variant == fynetheme.VariantDark
	variant = fynetheme.VariantLight
	colors, accent := palette.Light, palette.RGB(0x1F6FB2)
	if dark {
		variant = fynetheme.VariantDark
		colors, accent = palette.Dark, palette.RGB(0x3D8FD6)
	}
	switch name {
	case fynetheme.ColorNameBackground:
		return colors.Background
	case fynetheme.ColorNameForeground:
		return menuSafe(colors.Ink)
	case fynetheme.ColorNameDisabled, fynetheme.ColorNamePlaceHolder:
		return colors.Muted
	case fynetheme.ColorNameSeparator:
		return colors.Faint
	case fynetheme.ColorNameInputBorder:
		return color.NRGBA{R: colors.Muted.R, G: colors.Muted.G, B: colors.Muted.B, A: 110}
	case fynetheme.ColorNameOverlayBackground, fynetheme.ColorNameMenuBackground:
		return palette.Mix(colors.Background, colors.Blank, 0.5)
	case fynetheme.ColorNameButton:
		return palette.Mix(colors.Blank, colors.Faint, 0.5)
	case fynetheme.ColorNameScrollBar:
		return color.NRGBA{R: colors.Muted.R, G: colors.Muted.G, B: colors.Muted.B, A: 130}
	case fynetheme.ColorNamePrimary:
		return accent
	}
	return t.Theme.Color(name, variant)
}

// menuSafe returns a colour that looks the same, and in which a menu's shortcuts can be read. Fyne draws those with
// the low byte of 0.95 times the 16-bit alpha, which leaves an opaque colour at a fifth of its strength.
func menuSafe(c color.NRGBA) color.Color {
	r, g, b, _ := c.RGBA()
	return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: 0xFF80}
}

func (t compact) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case fynetheme.SizeNameText:
		return 13
	case fynetheme.SizeNameInnerPadding:
		return 6
	case fynetheme.SizeNamePadding:
		return 3
	case fynetheme.SizeNameInlineIcon:
		return 18
	}
	return t.Theme.Size(name)
}
