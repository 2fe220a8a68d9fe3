"""The board and what slides on it, in millimetres, grams and seconds.

The origin is the board's centre, and the bottom player strikes towards +y.
"""

FRAME = 370.0
POCKET_RADIUS = 22.25
POCKET_OFFSET = FRAME - POCKET_RADIUS
#: The pockets' centres. A pocket's number is its place here.
POCKETS = (
    (-POCKET_OFFSET, -POCKET_OFFSET),
    (POCKET_OFFSET, -POCKET_OFFSET),
    (-POCKET_OFFSET, POCKET_OFFSET),
    (POCKET_OFFSET, POCKET_OFFSET),
)
#: In place of a pocket's number, for a disc that has not fallen.
ON_BOARD = -1

CENTRE_CIRCLE_RADIUS = 15.9
OUTER_CIRCLE_RADIUS = 85.0
BASE_CIRCLE_RADIUS = 15.9
#: The striker's centre starts on this line, no further from its middle than the base circles.
STRIKER_Y = -252.6
STRIKER_MAX_X = 219.1

MAX_COINS = 19
COIN_RADIUS = 15.5
COIN_MASS = 5.5
STRIKER_RADIUS = 20.65
STRIKER_MASS = 15.0
#: Left between coins that are placed side by side. With none, a break hangs on its last bit.
GAP = 0.2
#: Rounding can leave discs this far inside each other or the frame; they count as touching.
TOLERANCE = 1e-6

#: 0.07 g.
DECELERATION = 686.7
DISC_RESTITUTION = 0.9
FRAME_RESTITUTION = 0.7
MAX_SPEED = 4000.0
#: Where strokes go forward only, the aim stops this many degrees short of sideways.
MIN_ANGLE = 2.0
