"""The colours that the scene and the legend share."""

from drivengine import Colour

LANE, PRIORITY, YIELDING = (120, 165, 255), (240, 244, 250), (185, 130, 255)
SIGNALS = {
    Colour.RED: (255, 75, 65),
    Colour.AMBER: (255, 195, 40),
    Colour.GREEN: (60, 235, 120),
    Colour.DARK: (120, 124, 132),
}
CONFLICT = (255, 150, 40)
GIVEN_WAY = (168, 116, 62)  # as a stretch in the colour of a conflict looks on asphalt
PICKED, HOLDER = (250, 240, 90), SIGNALS[Colour.RED]
