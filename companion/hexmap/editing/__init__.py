"""Changes to the printed map, which the referee can make before a game or during it."""

from companion.hexmap.editing import lines, painting, places, shape
from companion.hexmap.editing.base import MapAction

ACTIONS: tuple[type[MapAction], ...] = (
    painting.PaintTerrain,
    painting.FillTerrain,
    painting.FillControl,
    painting.DefineTerrain,
    painting.ForgetTerrain,
    lines.DrawLink,
    lines.DrawHexsides,
    places.PlacePort,
    places.RemovePort,
    places.PlaceSource,
    places.RemoveSource,
    shape.Resize,
    shape.SetLayout,
    shape.SetLabels,
)
