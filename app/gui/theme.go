package gui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ecotone/plots/palette"
)

// appearance is a person's choice of theme.
type appearance string

const (
	followSystem appearance = "System"
	light        appearance = "Light"
	dark         appearance = "Dark"

	appearanceKey = "appearance"
)

// compact is Fyne's theme with tighter spacing, and with the colours of the figures.
type compact struct {
	fyne.Theme
	appearance appearance
}

func (w *Window) appearance() appearance {
	return appearance(w.app.Preferences().StringWithFallback(appearanceKey, string(followSystem)))
}

func (w *Window) applyTheme() {
	w.app.Settings().SetTheme(compact{theme.DefaultTheme(), w.appearance()})
}

func (t compact) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	colors, accent := palette.Light, palette.RGB(0x1F6FB2)
	if t.appearance == dark || t.appearance == followSystem && variant == theme.VariantDark {
		variant, colors, accent = theme.VariantDark, palette.Dark, palette.RGB(0x3D8FD6)
	} else {
		variant = theme.VariantLight
	}
	switch name {
	case theme.ColorNameBackground:
		return colors.Background
	case theme.ColorNameForeground:
		return colors.Ink
	case theme.ColorNameDisabled, theme.ColorNamePlaceHolder:
		return colors.Muted
	case theme.ColorNameSeparator:
		return colors.Faint
	case theme.ColorNameInputBorder:
		return color.NRGBA{R: colors.Muted.R, G: colors.Muted.G, B: colors.Muted.B, A: 110}
	case theme.ColorNamePrimary:
		return accent
	}
	return t.Theme.Color(name, variant)
}

func (t compact) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return 13
	case theme.SizeNameInnerPadding:
		return 6
	case theme.SizeNamePadding:
		return 3
	case theme.SizeNameInlineIcon:
		return 18
	}
	return t.Theme.Size(name)
}

// figureTheme returns the figure colours that go with the window's.
func figureTheme() palette.Theme {
	if theme.Color(theme.ColorNameBackground) == palette.Dark.Background {
		return palette.Dark
	}
	return palette.Light
}
