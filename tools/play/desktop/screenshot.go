package desktop

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine/ebitengame"
	"github.com/pitlane/pitlane/tools/internal/whole"
)

// camera draws one picture in a hidden window. The picture is offscreen, so its size owes nothing to the monitor.
type camera struct {
	view    *ebitengame.Game
	picture *image.RGBA
	err     error
}

func screenshot(view *ebitengame.Game, size image.Point, file string) error {
	c := &camera{view: view, picture: image.NewRGBA(image.Rectangle{Max: size})}
	view.Input.IgnoreKeys, view.Input.IgnorePointer, view.Muted = true, true, true
	ebiten.SetWindowVisible(false)
	if err := run(c); err != nil {
		return err
	} else if c.err != nil {
		return c.err
	}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, c.picture)
	if err == nil {
		err = whole.Write(file, encoded.Bytes())
	}
	if err != nil {
		return fmt.Errorf("cannot write the screenshot %s: %w", file, err)
	}
	return nil
}

func (c *camera) Update() error {
	dst := ebiten.NewImageWithOptions(c.picture.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	c.view.Draw(dst)
	dst.ReadPixels(c.picture.Pix)
	c.err = c.view.Update() // the scene is paused, so this only says whether it was drawn
	return ebiten.Termination
}

func (c *camera) Draw(*ebiten.Image) {}

func (c *camera) Layout(int, int) (width, height int) { return 1, 1 }
