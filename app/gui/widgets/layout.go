package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Labelled puts a label of fixed width before a control.
func Labelled(label string, control fyne.CanvasObject) fyne.CanvasObject {
	text := &widget.Label{Text: label, Truncation: fyne.TextTruncateEllipsis}
	return container.NewBorder(nil, nil, FixedWidth(112, text), nil, control)
}

// WithSide lays out a tab: controls in a narrow panel, and the rest for what they control.
func WithSide(width float32, side, main fyne.CanvasObject) fyne.CanvasObject {
	return container.NewBorder(nil, nil, container.NewHBox(FixedWidth(width, side), widget.NewSeparator()), nil, main)
}

// AtLeastHigh gives an object that would shrink, such as a list, a least height.
func AtLeastHigh(height float32, o fyne.CanvasObject) fyne.CanvasObject {
	room := new(canvas.Rectangle)
	room.SetMinSize(fyne.NewSize(0, height))
	return container.NewStack(room, o)
}

// FixedWidth gives an object a set width, and the height that it needs at that width.
func FixedWidth(width float32, o fyne.CanvasObject) *fyne.Container {
	o.Resize(fyne.NewSize(width, o.MinSize().Height)) // wrapped text learns its height from its width
	return container.New(widthLayout(width), o)
}

type widthLayout float32

func (l widthLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

func (l widthLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(float32(l), objects[0].MinSize().Height)
}
